"""Skipping, undoing and challenging in Picto Rush. Each deals with the pending command."""

from typing import NamedTuple

from voice_game.events import Cleared
from voice_game.games.picto import Closed, Picto, Question, Rejudged, Reopened, Result, Revealed
from voice_game.games.state import Commanded
from voice_game.host.dialogue.questions import anyone_objects, ask
from voice_game.host.dialogue.requests import Cancelled, Get, Listen, Record, Reply, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.dialogue.voting import vote
from voice_game.host.picto.quiz import ask_question
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.entries import parse_entry

CHALLENGEABLE = 2  # closed questions, counting back


class Disputed(NamedTuple):
    player: str
    box: int
    is_right: bool


def skip(game: Picto, setup: Setup) -> Talk[None]:
    if game.rounds and not game.rounds[-1].read:  # it broke off the reading, and a new list follows
        return
    if not game.question:
        yield remark("nothing_to_skip")
    elif not (yield from anyone_objects(say("skipping"), setup)):
        yield Record(Closed())


def undo(game: Picto, setup: Setup) -> Talk[None]:
    if not game.last_tried:
        yield remark("nothing_to_undo")
    elif game.last_tried.box in game.revealed:
        yield remark("already_revealed")
    elif not (yield from anyone_objects(say("undoing"), setup)):
        yield Record(Reopened())
        yield remark("undone")


def challenge(game: Picto, setup: Setup) -> Talk[None]:
    """The vote gives the word away, so it waits until that word's question is closed."""
    command = game.pending
    assert command
    if game.question and game.question.tries:
        yield remark("challenge_waits")
        while game.question and game.question.tries:
            yield from ask_question(game, setup)
            game = yield Get.STATE
    if not (last := game.last_question):
        yield remark("nothing_to_challenge")
    elif command.about and command.player:
        question = next((each for each in game.answered if each.box == command.box), last)
        yield from _vote_on_answer(game, question, command.player, setup)
    else:
        count = 1 if (yield Get.WRITTEN_AHEAD) else CHALLENGEABLE  # a script's next line is its first vote
        answers = _in_dispute(game.answered[-count:], command.player)
        answer = answers[0] if len(answers) == 1 else (yield from _ask_which(answers, setup))
        yield Record(Revealed((answer.box,)))
        yield Record(Commanded("challenge", answer.player, about="answer", box=answer.box))


def _in_dispute(questions: list[Question], challenger: str | None) -> list[Disputed]:
    """The latest first. A known challenger means their own miss, or else an answer to the last question."""
    answers = [Disputed(each.player, q.box, each.result == Result.RIGHT) for q in questions for each in q.tries][::-1]
    if not challenger:
        return answers
    latest = [answer for answer in answers if answer.box == questions[-1].box]
    own_misses = [answer for answer in answers if answer.player == challenger and not answer.is_right]
    return [answer for answer in own_misses if answer in latest] or [*latest, *own_misses]


def _ask_which(answers: list[Disputed], setup: Setup) -> Talk[Disputed]:
    """By name and number, or by name or key alone for that player's latest."""
    phrases, meanings = setup.phrases, {Meaning("answer", str(index)): each for index, each in enumerate(answers)}

    def wordings(answer: Disputed) -> list[str]:
        boxes = [str(answer.box), *phrases.numbers[answer.box : answer.box + 1]]
        return [phrases.label("an_answer_of", player=setup.seats.name(answer.player), box=box) for box in boxes]

    def meant(reply: Reply) -> Disputed | None:
        player = reply.player if reply.meaning.name == "me" else reply.meaning.detail
        return meanings.get(reply.meaning) or next((each for each in answers if each.player == player), None)

    choices = Choices(phrases.language, {meaning: wordings(answer) for meaning, answer in meanings.items()})
    choices |= phrases.choices_of("named", setup.commands.names) | phrases.choices("me", "cancel", "nobody")
    listen = Listen(
        choices,
        by_key=Meaning("me"),
        accept=lambda reply: reply.meaning.name in ("cancel", "nobody") or meant(reply),
        offers=lambda meaning: meaning.name in ("answer", "cancel"),
    )
    reply = yield from ask(say("whose_answer"), listen)
    if not (answer := reply and meant(reply)):
        raise Cancelled
    return answer


def _vote_on_answer(game: Picto, question: Question, player: str, setup: Setup) -> Talk[None]:
    word = parse_entry(game.played[-1].words[question.box - 1]).name
    typed = setup.phrases.decent(next((each.word for each in question.tries if each.player == player), ""))
    motion = say("was_that_right" if typed else "was_it_right", box=question.box, word=word, player=player, typed=typed)
    is_printed = game.played[-1].printed
    result = yield from vote(
        say("was_printed_right", box=question.box, player=player) if is_printed else motion.but(secret=True)
    )
    yield Cleared()
    was_right = any(attempt.player == player and attempt.result == Result.RIGHT for attempt in question.tries)
    if not (result.defeated if was_right else result.carried):
        yield remark("it_stands")
        return
    yield Record(Rejudged(player, Result.WRONG if was_right else Result.RIGHT, question.box))
    yield remark("now_wrong" if was_right else "now_right", player=player)
    if len(question.tries) > 1:  # the bell's points may have changed too
        yield remark("scores", scores=(yield Get.SETUP).score_line)
