"""Skipping, shortening, undoing, challenging and correcting in Texto. Each deals with the pending command."""

from msgspec.structs import replace

from voice_game.games.state import Commanded
from voice_game.games.texto import Amended, Claimed, KeptOpen, Reason, Ruled, Shortened, Stage, Texto, Undone
from voice_game.host.dialogue.house_words import spell
from voice_game.host.dialogue.questions import CANCEL, anyone_objects, ask_who, choose
from voice_game.host.dialogue.requests import Cancelled, Get, Listen, Miss, Play, Record, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.dialogue.voting import vote
from voice_game.host.texto.race import settle
from voice_game.host.texto.turn import announce, deal
from voice_game.referee.choices import Meaning
from voice_game.words.entries import LONGEST_FORM
from voice_game.words.folding import fold
from voice_game.words.verdict import Fit, judge_written, word_for_letter

A_FEW = 3  # more cards


def skip(game: Texto, setup: Setup) -> Talk[None]:
    if game.top.stage not in (Stage.OPEN, Stage.KEPT):
        yield remark("nothing_to_skip")
    # A table with its own cards flips the next at once, and that call must not fall into a wait for objections.
    elif not setup.settings.own_cards and (yield from anyone_objects(say("skipping"), setup)):
        yield Record(KeptOpen())
    else:
        yield from announce(Ruled(Reason.SKIPPED), setup)


def finish_in(game: Texto, setup: Setup) -> Talk[None]:
    assert game.pending
    asked = game.pending.word or ""
    cards = min(game.cards_left, int(asked) if asked.isdecimal() else A_FEW)
    yield Record(KeptOpen())
    if not cards:
        yield remark("no_game_now")
    elif not (yield from anyone_objects(say("finishing_in", cards=setup.phrases.counted("cards", cards)), setup)):
        yield Record(Shortened(cards))


def undo(game: Texto, setup: Setup) -> Talk[None]:
    if not game.turns:
        yield from _keep_card("nothing_to_undo")
    elif not (yield from anyone_objects(say("undoing"), setup)):
        yield Record(Undone((yield from deal(game, setup, len(game.deck) + 1))))
        yield remark("undone_own_cards" if setup.settings.own_cards else "undone")


def correct_player(game: Texto, setup: Setup) -> Talk[None]:
    """A correction is about the latest answer: one whose speaker is unknown, or else the last card's."""
    assert game.pending
    player, last = game.pending.player, game.turns[-1].ruled if game.turns else None
    if game.claims and not game.claims[0].player:
        first, *others = game.claims
        if player in first.could_be:
            yield Record(Claimed((replace(first, player=player), *others)))
        return
    is_news = not player or (player in game.players and last and last.player != player)
    if not last or last.reason not in (Reason.WON, Reason.TIE) or not is_news:
        yield from _keep_card("nothing_to_correct")
        return
    if not player:
        named = yield from ask_who(say("who_said_it"), game.people)
        yield Record(Commanded("that_was", named)) if named else remark("it_stands")
        return
    ruled = replace(last, reason=Reason.WON, player=player, seconds=None)
    if not game.pending.about and (yield from anyone_objects(say("give_it_to", player=player), setup)):
        yield Record(Commanded("that_was", player, about="objected"))
        return
    if game.pending.about == "objected":
        result = yield from vote(say("was_it", player=player))
        if result.split:
            ruled = replace(ruled, reason=Reason.TIE, player=None)
        elif not result.carried:
            yield remark("it_stands")
            return
    yield from _amend(ruled)


def challenge(game: Texto, setup: Setup) -> Talk[None]:
    """It is narrowed down in steps. Each is recorded, so that after a break the host asks nothing twice."""
    assert game.pending
    match game.pending.about:
        case "":
            yield from _find_what_is_challenged(game, game.pending.player, setup)
        case about if about != "missed_on_open_card" and not game.turns:  # only in an edited journal
            pass
        case "accepted_word":
            yield from _vote_on_accepted(game, setup)
        case "runners_up":
            instead = yield from settle(game.runners_up, setup)
            yield from _amend(instead or Ruled(Reason.OVERTURNED, None, game.turns[-1].ruled.word))
        case "missed_on_open_card" | "missed_on_last_card":
            yield from _vote_on_missed(game, game.pending, setup)


def _find_what_is_challenged(game: Texto, player: str | None, setup: Setup) -> Talk[None]:
    """The last card's word, or the challenger's own try that the host passed over."""
    phrases, last = setup.phrases, game.turns[-1].ruled if game.turns else None
    accepted = last.word if last and last.player else None
    misses: list[Miss] = yield Get.MISSES
    if accepted and misses:
        choices = phrases.choices_of("accepted_word", {accepted: [accepted]})
        choices |= phrases.choices("missed_word", "accepted_word", "cancel")
        listen = Listen(choices, offers=lambda reply: reply.detail or reply.name == "missed_word")
        if (reply := (yield from choose(say("challenge_which", word=accepted), listen))) in (None, CANCEL):
            raise Cancelled
        accepted = None if reply == Meaning("missed_word") else accepted
    if accepted:
        yield Record(Commanded("challenge", about="accepted_word"))
        return
    if misses and not player:
        player = yield from ask_who(say("whose_word"), game.people)
    if not (theirs := [miss for miss in misses if player in miss.could_be]):
        yield from _keep_card("nothing_to_challenge")
        return
    miss = next((miss for miss in theirs if miss.had_the_letter), theirs[0])
    word = miss.word
    if word is None:  # the host may not know the word, so the table hears the player's own voice
        yield remark("playing_back", player=player)
        yield Play(miss, wait=True)
        word = yield from spell(setup)
    about = "missed_on_open_card" if miss.on_open_card else "missed_on_last_card"
    yield Record(Commanded("challenge", player, about, word))


def _vote_on_accepted(game: Texto, setup: Setup) -> Talk[None]:
    ruled = game.turns[-1].ruled
    earlier = {turn.ruled.answer for turn in game.turns[:-1] if turn.ruled.player}
    if ruled.answer and ruled.answer in earlier and setup.settings.repeats != "allowed":
        yield remark("was_a_repeat", word=ruled.word)
    else:
        result = yield from vote(say("does_it_count", word=ruled.word))
        if result.split:
            yield from _amend(Ruled(Reason.OVERTURNED, None, ruled.word))
            return
        if not result.defeated:
            yield remark("it_stands")
            return
    yield Record(Commanded("challenge", about="runners_up"))


def _vote_on_missed(game: Texto, command: Commanded, setup: Setup) -> Talk[None]:
    """The letter and repeats are facts, which no vote can change."""
    language, young, is_open = setup.phrases.language, setup.settings.young, command.about == "missed_on_open_card"
    call, turns_before = (game.call, game.turns) if is_open else (game.turns[-1].call, game.turns[:-1])
    word, answer, is_new = None, None, False
    if command.word:
        text = command.word[:LONGEST_FORM]
        fit, sense = judge_written(setup.lexicon, *call, text, by_sound=young)
        known = sense if fit == Fit.FITS else None
        if language.is_obscene(language.tokens(text)):
            yield remark("it_stands")
            return
        word = known.form.written if known else word_for_letter(language, text, call.letter, by_sound=young)
        if not word:
            yield remark("not_that_letter", letter=call.letter)
            return
        answer, is_new = fold(known.entry.name if known else word), not known
        if setup.settings.repeats == "refused" and answer in Texto(turns=turns_before).used:
            yield remark("was_a_repeat", word=word)
            return
    word = word or setup.phrases.label("that_word")  # it was played back, but not spelt
    result = yield from vote(say("does_it_count", word=word))
    if not result.carried and not result.split:
        yield remark("does_not_count")
        return
    won = Ruled(Reason.WON, command.player, word, answer, taught=is_new and result.teaches)
    ruled = won if result.carried else Ruled(Reason.OVERTURNED, None, word)
    yield from (announce(ruled, setup) if is_open else _amend(ruled))


def _amend(ruled: Ruled) -> Talk[None]:
    yield Record(Amended(ruled))
    yield remark("goes_to", player=ruled.player) if ruled.player else remark("nobody_takes_it")


def _keep_card(phrase: str) -> Talk[None]:
    """A command that changes nothing must not be a way to be rid of a hard call."""
    yield Record(KeptOpen())
    yield remark(phrase)
