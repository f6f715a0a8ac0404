"""A few words on a card that deserves them. They are only ever praise, and never mention who is behind."""

from itertools import takewhile

from voice_game.games.standings import standings, winners
from voice_game.games.state import Told
from voice_game.games.texto import Texto
from voice_game.host.dialogue.requests import Record, Talk, remark
from voice_game.host.dialogue.setup import Setup
from voice_game.words.entries import Level

QUIET_CARDS = 3  # between two comments
LEAD_IS_NEWS = 4  # cards won
COMEBACK = 3  # cards behind
STREAKS = (3, 5, 8)
CLOSE_RACE = 600  # milliseconds
LONG_WAIT = 6  # cards, before somebody's first


def comment(game: Texto, lead_ms: int | None, setup: Setup) -> Talk[None]:
    """On the card that has just been won."""
    player, card = game.turns[-1].ruled.player, len(game.turns)
    has_just_spoken = any(Told(f"comment_{earlier}") in game.told for earlier in range(card - QUIET_CARDS, card))
    if not player or player == game.rival or has_just_spoken:
        return
    # With a child at the table, a grown-up's lead or streak is no news to enjoy.
    is_a_contest = len(game.players) > 1 and not setup.settings.young
    if phrase := (is_a_contest and _about_the_contest(game, player, lead_ms)) or _about_the_word(game, player, setup):
        yield Record(Told(f"comment_{card}"))
        if phrase in ("new_leader", "comeback"):
            yield Record(Told("new_leader", player))
        yield remark(phrase, player=player, score=game.scores[player], count=_streak(game, player))


def _about_the_contest(game: Texto, player: str, lead_ms: int | None) -> str | None:
    is_ahead = winners(standings(game)) == [player] and game.scores[player] >= LEAD_IS_NEWS
    if is_ahead and Told("new_leader", player) not in game.told:
        return "comeback" if _furthest_behind(game, player) >= COMEBACK else "new_leader"
    if _streak(game, player) in STREAKS:
        return "streak"
    return "close_race" if lead_ms is not None and lead_ms < CLOSE_RACE else None


def _about_the_word(game: Texto, player: str, setup: Setup) -> str | None:
    call, ruled, _ = game.turns[-1]
    is_their_first = [turn.ruled.player for turn in game.turns].count(player) == 1
    if is_their_first and len(game.turns) >= LONG_WAIT and len(game.players) > 1:
        return "first_card"
    senses = setup.lexicon.find(setup.phrases.language.tokens(ruled.word or ""))
    levels = {sense.entry.level for sense in senses if sense.category == call.category and not sense.entry.rude}
    return "rare_word" if levels == {Level.RARE} and not ruled.taught else None


def _streak(game: Texto, player: str) -> int:
    return len(list(takewhile(lambda turn: turn.ruled.player == player, reversed(game.turns))))


def _furthest_behind(game: Texto, player: str) -> int:
    every_score = (Texto(turns=game.turns[:card], players=game.players).scores for card in range(len(game.turns)))
    return max(max(scores.values()) - scores[player] for scores in every_score)
