"""The end of a game: a tune, the result, an award for everyone, and how this table's games now stand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from voice_game.games.awards import Award, one_each
from voice_game.games.standings import standings, winners
from voice_game.games.state import GameState
from voice_game.host.dialogue.requests import Play, Say, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.players.record import best_before, earlier_games
from voice_game.host.players.rival import in_the_rivals_voice
from voice_game.words.folding import fold


def give_finale(game: str, state: GameState, setup: Setup, counts: str, awards: Iterable[Award]) -> Talk[None]:
    """`counts` is what the score is in."""
    phrases, places = setup.phrases, setup.standings
    best, total = [setup.seats.name(player) for player in winners(places)], phrases.counted(counts, places[0].score)
    yield Play("finale")
    if not best:
        yield say("no_winner")
    elif len(places) == 1:
        yield say("team_result" if setup.settings.together else "played_alone", players=best[0], total=total)
    else:
        yield say("winner" if len(best) == 1 else "winners", players=phrases.listed(best), total=total)
    if places[-1].place > 1 and not setup.settings.young:  # a child need not hear that they came last
        the_rest = [each for each in places if each.place > 1 or not best]
        yield remark("scores", scores=replace(setup, standings=the_rest).score_line)
    last_first = [place.player for place in reversed(places) if place.player in state.people]
    earlier = yield from earlier_games(state)
    yield from (_giving(award, setup) for award in one_each(last_first, awards, len(earlier)))
    if state.rival and best:
        yield in_the_rivals_voice("rival_beaten" if winners(places) != [state.rival] else "rival_gracious")
    if len(places) == 1 and best:
        yield from _tell_of_the_best(state, places[0].score)
    elif best and not setup.settings.young:
        yield from _tell_of_the_series(phrases.label(game), [*earlier, state], setup)


def _giving(award: Award, setup: Setup) -> Say:
    phrases = setup.phrases
    seconds, count = phrases.counted("seconds", award.figure, places=1), round(award.figure)
    word, words = phrases.decent(award.word), phrases.counted("words", count)
    return remark(award.name, player=award.player, word=word, words=words, seconds=seconds, count=count)


def _tell_of_the_best(state: GameState, score: int) -> Talk[None]:
    if best := (yield from best_before(state)):
        yield remark("new_best" if score > best else "equals_best" if score == best else "best_to_beat", best=best)


def _tell_of_the_series(title: str, games: Sequence[GameState], setup: Setup) -> Talk[None]:
    if len(games) < 2:
        return
    wins = Counter(fold(player) for game in games for player in winners(standings(game)))
    leader, second, *_ = sorted(games[-1].players, key=lambda player: -wins[fold(player)])
    most, next_most = wins[fold(leader)], wins[fold(second)]
    phrase = "series_level" if most == next_most else "series_led" if next_most else "series_unbeaten"
    both = setup.phrases.listed(map(setup.seats.name, (leader, second)))
    won = setup.phrases.counted("games", most)
    yield remark(phrase, game=title, player=leader, players=both, games=won, others=next_most)
