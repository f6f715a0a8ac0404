"""The computer in the quiz. It heard the reading as everyone did, and has forgotten some of it."""

from random import Random

from voice_game.games.picto import Picto, Result, Tried
from voice_game.games.rival import recalls
from voice_game.host.dialogue.questions import never
from voice_game.host.dialogue.requests import Listen, Say, Talk
from voice_game.host.dialogue.setup import Setup
from voice_game.host.players.record import earlier_games
from voice_game.host.players.rival import in_the_rivals_voice
from voice_game.words.entries import parse_entry

THINKING = (0.8, 2.0)  # seconds
RINGS_AFTER = (0.4, 0.9)  # as a share of the bell's time


def _dice(game: Picto, setup: Setup) -> Random:
    """The same all through a question, so that it rings only for a word that it then knows."""
    assert game.question
    return Random(f"{setup.seed}/{len(game.lists)}/{game.question.box}")


def _knows(game: Picto, setup: Setup) -> Talk[bool]:
    words, strength = game.played[-1].known_words, setup.settings.rival
    if not (words and strength and game.question):
        return False
    return recalls(
        game.question.box, len(words), strength, [*(yield from earlier_games(game)), game], _dice(game, setup)
    )


def moment_to_ring(game: Picto, setup: Setup) -> Talk[float | None]:
    """As a share of the bell's time, if it will ring."""
    if game.rival in game.may_ring and (yield from _knows(game, setup)):
        return _dice(game, setup).uniform(*RINGS_AFTER)
    return None


def take_rivals_answer(game: Picto, asking: Say, setup: Setup) -> Talk[tuple[Tried, str]]:
    """The try, and the phrase for its result. It never guesses another box's word, which would give that away."""
    assert game.rival and game.question
    yield asking
    yield Listen((), _dice(game, setup).uniform(*THINKING), offers=never, exact=True, optional=True)
    if not (yield from _knows(game, setup)):
        yield in_the_rivals_voice("rival_forgot")
        return Tried(game.rival, Result.PASS), "passed"
    word = parse_entry(game.played[-1].words[game.question.box - 1]).name
    yield in_the_rivals_voice("rival_answer", word=word).but(secret=True)
    return Tried(game.rival, Result.RIGHT), "correct"
