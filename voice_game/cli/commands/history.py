"""`voice-game history`: past games and records."""

from argparse import Namespace

from voice_game.basics.errors import Complaint
from voice_game.cli.wiring.words import complain
from voice_game.games.standings import ranked, standings, winners
from voice_game.host.catalogue import GAMES, START_STATES
from voice_game.screens.wording import printable
from voice_game.storage.journal import Journal, read_journals


def run(args: Namespace) -> None:
    complaints: list[Complaint] = []
    oldest_first = reversed(list(read_journals(START_STATES, complaints)))
    journals = [journal for journal in oldest_first if journal.state.players]
    complain(*complaints)
    lines = list(map(_summary, journals)) or ["No games yet."]
    for game in GAMES.values():
        finished = [journal.state for journal in journals if journal.finished and journal.heading.game == game.name]
        places = ranked((player, score) for state in finished for player, score, _ in standings(state))
        if best := winners(places):
            lines.append(f"Best {game.title} score: {' and '.join(best)}, {places[0].score}")
    answers = [answer for journal in journals for answer in GAMES[journal.heading.game].timed_answers(journal.state)]
    if answers:
        record = min(answers)[0]
        holders = {player: word for seconds, player, word in answers if seconds == record}
        lines.append(f"Fastest answer: {' and '.join(map(', '.join, holders.items()))}, {record:.2f} s")
    print(*map(printable, lines), sep="\n")


def _summary(journal: Journal) -> str:
    game, when = journal.state, journal.heading.started.astimezone()
    scores = [f"{player} {score}" for player, score, _ in standings(game)]
    scores += [f"{player} {score} (left)" for player, score in game.scores.items() if player not in game.players]
    unfinished = "" if journal.finished else " (unfinished)"
    return f"{when:%Y-%m-%d %H:%M}  {GAMES[journal.heading.game].title}: {', '.join(scores)}{unfinished}"
