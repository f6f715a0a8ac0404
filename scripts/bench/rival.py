"""The share of games that a player wins against the computer, by the rules alone. A draw counts as half.

python scripts/bench/rival.py

The players are made up. At Texto each knows a share of the well-known answers, and finds one sooner the more they know.
At Picto Rush each recalls a share of the words.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from random import Random
from typing import Any, NamedTuple

from voice_game.games.picto import Arranged, Closed, Drawn, Picto, Read, Result, Tried
from voice_game.games.rival import plan_answer, recalls
from voice_game.games.settings import SHORT_DECK, Settings
from voice_game.games.standings import standings, winners
from voice_game.games.state import Joined
from voice_game.games.texto import Dealt, Reason, Ruled, Texto
from voice_game.games.texto_calls import Calls
from voice_game.games.texto_deck import Difficulty
from voice_game.host.picto.turn import AGAINST_THE_RIVAL
from voice_game.host.texto.calling import RACE_TIME
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon

PERSON, RIVAL = "Person", "Rival"
WORDS = tuple(f"word{letter}" for letter in "abcdefghijklmnopqrst")
STRENGTHS: tuple[Difficulty, ...] = ("easy", "normal", "hard")
GAMES_IN_A_ROW = 10


class Player(NamedTuple):
    knows: float
    thinks: float  # seconds, at the least
    recalls: float


PLAYERS = {"slow": Player(0.3, 5.0, 0.35), "middling": Player(0.6, 2.5, 0.6), "quick": Player(0.9, 1.3, 0.85)}
Play = Callable[[Player, Difficulty, list[Any], Random], Any]  # one game, after the earlier ones


def play_texto(calls: Calls, player: Player, strength: Difficulty, earlier: list[Texto], dice: Random) -> Texto:
    game = Texto().after(Joined(PERSON)).after(Joined(RIVAL, is_rival=True))
    game = game.after(Dealt(calls.deal(calls.supply(Settings()), SHORT_DECK, dice, [])))
    while not game.over:
        answers = calls.well_known(game.call, ())
        plan, known = plan_answer(answers, strength, [*earlier, game], dice), len(answers) * player.knows
        times = {PERSON: player.thinks * (1 + dice.expovariate(known**0.5 / 4))} if dice.random() < known / 3 else {}
        times |= {RIVAL: plan.seconds} if plan.word else {}
        first = min((each for each in times if times[each] < RACE_TIME), key=times.__getitem__, default=None)
        game = game.after(Ruled(Reason.WON, first) if first else Ruled(Reason.TIMEOUT))
    return game


def play_picto(player: Player, strength: Difficulty, earlier: list[Picto], dice: Random) -> Picto:
    game = Picto().after(Joined(PERSON)).after(Joined(RIVAL, is_rival=True)).after(Arranged(PERSON))
    while not game.over:
        boxes = tuple(dice.sample(range(1, len(WORDS) + 1), 2 * AGAINST_THE_RIVAL))
        game = game.after(Drawn(WORDS, boxes)).after(Read())
        while question := game.question:
            (who,) = game.may_ring or [question.player]
            rival_knows = recalls(question.box, len(WORDS), strength, [*earlier, game], dice)
            if rival_knows if who == RIVAL else dice.random() < player.recalls:
                game = game.after(Tried(who, Result.RIGHT))
            else:
                game = game.after(Closed() if question.tries else Tried(who, Result.PASS))
    return game


def share_won(play: Play, player: Player, strength: Difficulty, runs: int) -> float:
    won = 0.0
    for seed in range(runs):
        dice, games = Random(seed), list[Any]()
        for _ in range(GAMES_IN_A_ROW):
            games.append(play(player, strength, games, dice))
            best = winners(standings(games[-1]))
            won += (PERSON in best) / len(best) if best else 0.5
    return won / (runs * GAMES_IN_A_ROW)


def main() -> None:
    calls = Calls(load_lexicon(load_language("en"))[0], bool)
    plays: dict[str, Play] = {"Texto": partial(play_texto, calls), "Picto Rush": play_picto}
    for (title, play), strength in product(plays.items(), STRENGTHS):
        shares = (f"{name} {share_won(play, player, strength, runs=20):.0%}" for name, player in PLAYERS.items())
        print(f"{title}, against {strength}: {', '.join(shares)}")


if __name__ == "__main__":
    main()
