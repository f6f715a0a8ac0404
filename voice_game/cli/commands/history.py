"""`voice-game history`: past games and records."""

from argparse import Namespace

from voice_game.basics.errors import Complaint
from voice_game.cli.wiring.words import complain, open_language
from voice_game.games.standings import ranked, standings, winners
from voice_game.host.catalogue import GAMES, START_STATES
from voice_game.host.dialogue.phrases import Phrases
from voice_game.screens.wording import printable
from voice_game.storage.journal import Journal, read_journals


def run(args: Namespace) -> None:
    phrases, complaints = Phrases(open_language(args.lang)), list[Complaint]()
    oldest_first = reversed(list(read_journals(START_STATES, complaints)))
    journals = [journal for journal in oldest_first if journal.state.players]
    complain(*map(phrases.notice, complaints))
    lines = [_summary(journal, phrases) for journal in journals] or [phrases.label("no_games")]
    for game in GAMES.values():
        races = (journal for journal in journals if journal.finished and not journal.settings.together)
        finished = [journal.state for journal in races if journal.heading.game == game.name]
        places = ranked(
            (player, score) for state in finished for player, score, _ in standings(state) if player != state.rival
        )
        if best := winners(places):
            title = phrases.label(game.name)
            lines.append(phrases.label("best_score", game=title, players=phrases.listed(best), score=places[0].score))
    answers = [answer for journal in journals for answer in GAMES[journal.heading.game].timed_answers(journal.state)]
    if answers:
        record = min(answers)[0]
        holders = {player: word for seconds, player, word in answers if seconds == record}
        players = phrases.listed(map(", ".join, holders.items()))
        lines.append(phrases.label("fastest_answer", players=players, seconds=phrases.decimal(record, places=2)))
    print(*map(printable, lines), sep="\n")


def _summary(journal: Journal, phrases: Phrases) -> str:
    game, when = journal.state, f"{journal.heading.started.astimezone():%Y-%m-%d %H:%M}"
    scores = [f"{player} {score}" for player, score, _ in standings(game)]
    gone = (f"{player} {score}" for player, score in game.scores.items() if player not in game.players)
    scores += [phrases.label("has_left", score=score) for score in gone]
    summary = phrases.label("past_game", when=when, game=phrases.label(journal.heading.game), scores=", ".join(scores))
    return summary if journal.finished else phrases.label("unfinished", game=summary)
