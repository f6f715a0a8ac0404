"""One turn of Picto Rush: the next question, or the start of a round and the reading of its list."""

from itertools import chain

from voice_game.events import RoundBegun
from voice_game.games.picto import SCORES_TOLD, Arranged, Drawn, Picto, Read, Revealed, questions_each
from voice_game.games.picto_deck import draw, spread_boxes
from voice_game.host.dialogue.questions import ask_who, confirm, insist, wait_for
from voice_game.host.dialogue.requests import (
    Get,
    Goodbye,
    Listen,
    ReadList,
    Record,
    Rehearse,
    Say,
    Talk,
    Unplayable,
    remark,
    say,
)
from voice_game.host.dialogue.setup import Setup
from voice_game.host.picto.from_memory import MOST_TO_REMEMBER, boxes_to_remember, plays_from_memory, telling
from voice_game.host.picto.quiz import ask_question
from voice_game.host.players.record import tell_best
from voice_game.referee.choices import Meaning
from voice_game.words.entries import Level
from voice_game.words.picto_cards import COLOURS

AGAINST_THE_RIVAL = 5  # questions each, for one player alone
GAMES_KEPT_APART = 6  # their words come back only when a colour has run out
READ_BACK_PACES = (2.0, 10.0)  # seconds a word, with time for its number
READY = Meaning("ready")


def play_turn(game: Picto, setup: Setup) -> Talk[bool | None]:
    if game.question:
        yield RoundBegun(len(game.played), game.played[-1].colour, COLOURS, not setup.settings.numbered)
        return (yield from ask_question(game, setup))
    game = yield from _arrange(game, setup)
    if not game.over:
        yield from _read_a_list(game, setup)
    return None


def obstacle(setup: Setup) -> str | None:
    return None if setup.speaks or setup.shows_lists else "no_way_to_read"


def must_wait(game: Picto, newcomer: str) -> str | None:
    if not game.question or newcomer in game.played[-1].drawers:
        return None
    is_last_round = game.arranged and game.arranged.rounds and len(game.played) >= game.arranged.rounds
    return "wait_for_next_game" if is_last_round else "wait_for_next_round"


def read_back(game: Picto, setup: Setup) -> Talk[None]:
    if game.played[-1].printed:
        yield remark("ask_the_reader", player=game.played[-1].reader)
        return
    yield Record(Revealed(tuple(question.box for question in game.played[-1].questions)))
    quickest, slowest = READ_BACK_PACES
    pace = min(slowest, max(quickest, setup.settings.pace + 1))
    if (yield ReadList(game.played[-1].words, pace, numbered=True, own=bool(setup.settings.own_list))) == "unreadable":
        yield remark("list_unreadable")


def _arrange(game: Picto, setup: Setup) -> Talk[Picto]:
    settings, first = setup.settings, game.arranged and game.arranged.player
    if reason := obstacle(setup):  # in a resumed game
        yield remark(reason)
        raise Goodbye
    if settings.classic and len(game.people) == 1 and not game.rounds:
        yield remark("classic_needs_two")
        raise Unplayable
    if not first and len(game.people) > 1 and (settings.classic or not settings.own_list):
        first = yield from ask_who(say("who_drew_last"), game.people)
    arranged = Arranged(
        first or game.players[0], settings.classic or _has_a_box(setup), 1 if settings.own_list else settings.rounds
    )
    if arranged != game.arranged:
        game = yield Record(arranged)
    return game


def _has_a_box(setup: Setup) -> bool:
    return setup.settings.own_picto_cards and not setup.settings.own_list


def _next_list(game: Picto, setup: Setup, colour: str) -> Talk[ReadList]:
    settings, words = setup.settings, setup.settings.own_list
    if _has_a_box(setup) and not plays_from_memory(game.next_reader, setup):  # for such a reader, the host reads
        return ReadList(
            tuple(map(str, range(1, settings.list_length + 1))), settings.pace, False, counts=True, beat=True
        )
    if not words:
        deck = {each: list(map(str, entries)) for each, entries in setup.kit.items()}
        easy = {str(entry) for entries in setup.kit.values() for entry in entries if entry.level == Level.EASY}
        wanted = easy if settings.difficulty == "easy" else ()
        lately = [] if setup.is_seeded else (yield Get.EARLIER)[-GAMES_KEPT_APART:]
        stale = {word for each in lately for listed in each.lists for word in listed}
        words = draw(deck, setup.seed, game.lists, colour, settings.list_length, wanted, stale)
    elif game.lists:  # there is no other list to read, so it is shuffled
        words = tuple((yield Get.DICE).sample(words, len(words)))
    return ReadList(words, settings.pace, settings.numbered, counts=True, own=bool(settings.own_list))


def _read_a_list(game: Picto, setup: Setup) -> Talk[None]:
    reading, drawers = (yield from _next_list(game, setup, game.next_colour)), len(game.next_drawers)
    count = len(reading.words)
    yield Rehearse(reading)
    if count < drawers:
        yield remark("list_too_short", words=count, players=drawers)
        raise Unplayable
    each = questions_each(len(game.players), drawers, count)
    if game.rival and len(game.people) == 1:
        each = min(AGAINST_THE_RIVAL, count // drawers)
    if any(plays_from_memory(player, setup) for player in game.next_drawers):
        each = min(each, MOST_TO_REMEMBER)
    boxes = spread_boxes(count, drawers, each, (yield Get.DICE))
    to_remember = boxes_to_remember(game.next_drawers, boxes, setup)
    yield from _get_ready(game, setup, reading, list(telling(to_remember, setup)))
    yield Record(Drawn(reading.words, boxes, printed=reading.beat))
    if (outcome := (yield reading.but(cued=tuple(chain(*to_remember.values()))))) == "unreadable":
        yield remark("list_unreadable")
        raise Unplayable
    if outcome == "broken":  # nobody is ever asked about such a list: the next turn draws another
        yield remark("dropout")
        return
    if outcome == "doubted" and (yield from confirm(say("drop_list"))):
        return
    game = yield Record(Read())
    if len(game.played) == 1:
        yield from tell_best(game, setup)
    if not setup.settings.own_list:
        for colour in COLOURS:  # the scores will decide which
            yield Rehearse((yield from _next_list(game, setup, colour)))


def _get_ready(game: Picto, setup: Setup, reading: ReadList, to_remember: list[Say]) -> Talk[None]:
    number, reader = len(game.played) + 1, game.next_reader
    yield RoundBegun(number, game.next_colour, COLOURS, not setup.settings.numbered)
    if game.played and SCORES_TOLD not in game.told:
        yield Record(SCORES_TOLD)
        yield remark("scores", scores=setup.score_line)
    phrase = "round" if reader in game.next_drawers else "round_sitting_out"
    if setup.settings.together or (len(game.people) == 1 and not _has_a_box(setup)):
        phrase = "round_printed_together" if reading.beat else "round_together"
    elif _has_a_box(setup):
        phrase = "round_printed" if reading.beat else "round_read_for"
    yield remark(phrase, player=reader, number=number, colour=setup.phrases.label(game.next_colour))
    if reading.beat and not any(each.printed for each in game.rounds):
        yield remark("printed_begins")
    elif not game.rounds:
        words = setup.phrases.counted("words", len(reading.words))
        yield remark("picto_begins_numbered" if setup.settings.numbered else "picto_begins", words=words)
    elif not game.rounds[-1].read:
        yield remark("new_words_numbered" if setup.settings.numbered else "new_words")
    yield from to_remember
    replies = ("ready", "not_ready", "read_back") if game.played else ("ready", "not_ready")
    listen, question = Listen(replies, by_key=READY), say("ready").but(in_full=(*to_remember, say("ready")))
    reply = yield from insist(question, listen)
    while reply.meaning != READY:
        if reply.meaning == Meaning("read_back"):
            yield from read_back(game, setup)
            reply = yield from insist(question, listen)
        else:
            reply = yield from wait_for(listen)
