"""`voice-game history`: past games and records."""

from argparse import Namespace

from voice_game.cli.wiring.words import complain
from voice_game.games.texto import Texto
from voice_game.screens.wording import printable
from voice_game.storage.journal import read_journals

NAMES = {"texto": "Texto", "picto": "Picto Rush"}


def run(args: Namespace) -> int:
    complaints: list[str] = []
    journals = [journal for journal in read_journals(complaints) if journal.state.players][::-1]
    complain(complaints)
    for journal in journals:
        ranked = sorted(journal.state.scores.items(), key=lambda item: -item[1])
        scores = ", ".join(f"{player} {score}" for player, score in ranked)
        when = journal.heading.started.astimezone()
        state = "" if journal.finished else " (unfinished)"
        print(printable(f"{when:%Y-%m-%d %H:%M}  {NAMES[journal.heading.game]}: {scores}{state}"))
    for game, name in NAMES.items():
        finished = [journal for journal in journals if journal.finished and journal.heading.game == game]
        if scores_made := [(score, player) for each in finished for player, score in each.state.scores.items()]:
            score, player = max(scores_made, key=lambda made: made[0])
            print(printable(f"Best {name} score: {player}, {score}"))
    turns = [turn.ruled for journal in journals if isinstance(journal.state, Texto) for turn in journal.state.turns]
    if timed := [ruled for ruled in turns if ruled.player and ruled.seconds is not None]:
        fastest = min(timed, key=lambda ruled: ruled.seconds or 0)
        print(printable(f"Fastest answer: {fastest.player}, {fastest.word}, {fastest.seconds:.2f} s"))
    if not journals:
        print("No games yet.")
    return 0
