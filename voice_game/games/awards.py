"""Something true and kind to say of each player at the end. Each game lists what could be said, best first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from voice_game.games.picto import Picto, Result
from voice_game.games.texto import Texto

A_RUN = 3  # in a row
MANY_CATEGORIES = 4
A_LONG_WORD = 8  # letters


class Award(NamedTuple):
    name: str  # of the line that gives it
    player: str
    word: str = ""
    figure: float = 0


def one_each(players: Sequence[str], earned: Iterable[Award], games_played: int) -> list[Award]:
    """As far as possible no two players get the same, and nobody gets the same in every game."""
    earned, given = list(earned), list[Award]()
    for player in players:
        best_of_each = {award.name: award for award in reversed(earned) if award.player == player}
        theirs = [award for award in dict.fromkeys(earned) if award in best_of_each.values()]
        new = [award for award in theirs if award.name not in {each.name for each in given}]
        possible = new or theirs or [Award("good_sport", player)]
        given.append(possible[games_played % len(possible)])
    return given


def texto_awards(game: Texto) -> Iterator[Award]:
    """A word that was voted in without being spelt has no `answer`, and cannot be named."""
    won = [(call, ruled.player, ruled) for call, ruled, _ in game.turns if ruled.player and ruled.answer]
    if answers := game.timed_answers():
        seconds, player, word = min(answers)
        yield Award("fastest", player, word, seconds)
    yield from (Award("new_word", player, ruled.word or "") for _, player, ruled in won if ruled.taught)
    yield from _longest_run(turn.ruled.player for turn in game.turns)
    longest_first = sorted(
        ((player, ruled.word or "") for _, player, ruled in won if player != game.rival), key=lambda said: -len(said[1])
    )
    yield from (Award("longest_word", *said) for said in longest_first[:1] if len(said[1]) >= A_LONG_WORD)
    categories = Counter(player for player, _ in {(player, call.category) for call, player, _ in won})
    yield from (
        Award("all_rounder", each, figure=count) for each, count in categories.items() if count >= MANY_CATEGORIES
    )
    if game.turns and (last := game.turns[-1].ruled).player and last.answer:
        yield Award("last_word", last.player, last.word or "")
    yield from (Award("fine_word", *said) for said in longest_first)


def picto_awards(game: Picto) -> Iterator[Award]:
    tries = [(q, tried) for each in game.played for q in each.questions for tried in q.tries]
    asked = {
        player: [t.result == Result.RIGHT for q, t in tries if t.player == q.player == player] for player in game.people
    }
    yield from (Award("perfect_recall", each) for each in asked if len(asked[each]) >= A_RUN and all(asked[each]))
    rings = [tried for question, tried in tries if tried.player != question.player]
    for player, count in Counter(ring.player for ring in rings if ring.result == Result.RIGHT).most_common(1):
        yield Award("best_at_the_bell", player, figure=count)
    for player, results in asked.items():
        yield from _longest_run(player if is_right else None for is_right in results)
    right = Counter(tried.player for _, tried in tries if tried.result == Result.RIGHT)
    yield from (Award("remembered", player, figure=count) for player, count in right.items())
    yield from (Award("dared_to_ring", ring.player) for ring in rings)


def _longest_run(winners: Iterable[str | None]) -> Iterator[Award]:
    runs = [(len(list(run)), player) for player, run in groupby(winners) if player]
    if runs and max(runs)[0] >= A_RUN:
        yield Award("longest_run", max(runs)[1], figure=max(runs)[0])
