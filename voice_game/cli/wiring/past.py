"""What the latest saved games say about who plays here."""

from collections import defaultdict
from itertools import islice

from voice_game.basics.errors import Complaint
from voice_game.games.settings import Settings
from voice_game.host.catalogue import START_STATES
from voice_game.host.players.newcomers import Past
from voice_game.referee.choices import Meaning
from voice_game.storage.journal import read_journals
from voice_game.storage.voices import remembered_path
from voice_game.words.folding import fold

GAMES_READ = 20


def read_past(unreadable: list[Complaint]) -> Past:
    journals = list(islice(read_journals(START_STATES, unreadable), GAMES_READ))
    players: dict[str, set[str]] = defaultdict(set)
    for journal in journals:
        players[journal.heading.game].update(set(journal.everyone) - {journal.state.rival})
    needs = {frozenset(map(fold, journal.state.people)): _needs(journal.settings) for journal in reversed(journals)}
    for journal in journals:
        table = journal.state.people
        if remembered := tuple(player for player in table if remembered_path(player).exists()):
            return Past(players, remembered, remembered == table, _needs(journal.settings), needs)
    return Past(players, needs_by_table=needs)


def _needs(settings: Settings) -> tuple[Meaning, ...]:
    needs = [Meaning("children")] * settings.young + [Meaning("memory")] * settings.numbered
    needs += [Meaning("memory_for", player) for player in settings.from_memory]
    if settings.rival:
        needs.append(Meaning("rival" if settings.rival == "normal" else f"{settings.rival}_rival"))
    if settings.turns:
        needs += [Meaning("turns"), *(Meaning(f"{level.difficulty}_for", level.player) for level in settings.levels)]
    return tuple(needs)
