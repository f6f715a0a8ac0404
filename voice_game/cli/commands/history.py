"""`voice-game history`: past games and records."""

from argparse import Namespace

from voice_game.basics.errors import Complaint
from voice_game.cli.wiring.words import complain
from voice_game.games.standings import ranked, standings, winners
from voice_game.host.catalogue import GAMES, RULES
from voice_game.screens.wording import printable
from voice_game.storage.journal import Journal, read_journals


def run(args: Namespace) -> None:
    complaints: list[Complaint] = []
    journals = [journal for journal in read_journals(RULES, complaints) if journal.state.players][::-1]  # oldest first
    complain(*complaints)
    lines = list(map(_summary, journals)) or ["No games yet."]
    for game in GAMES.values():
        finished = [journal.state for journal in journals if journal.finished and journal.heading.game == game.name]
        places = ranked((player, score) for state in finished for player, score, _ in standings(state))
        if best := winners(places):
            lines.append(f"Best {game.title} score: {' and '.join(best)}, {places[0].score}")
    if timed := [fastest for each in journals if (fastest := GAMES[each.heading.game].fastest(each.state))]:
        seconds, player, word = min(timed, key=lambda answer: answer[0])
        lines.append(f"Fastest answer: {player}, {word}, {seconds:.2f} s")
    print(*map(printable, lines), sep="\n")


def _summary(journal: Journal) -> str:
    game, when = journal.state, journal.heading.started.astimezone()
    scores = [f"{player} {score}" for player, score, _ in standings(game)]
    scores += [f"{player} {score} (left)" for player, score in game.scores.items() if player not in game.players]
    unfinished = "" if journal.finished else " (unfinished)"
    return f"{when:%Y-%m-%d %H:%M}  {GAMES[journal.heading.game].title}: {', '.join(scores)}{unfinished}"
