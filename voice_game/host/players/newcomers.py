"""A table's first evening, and its later ones: what it needs, and whether it is the same table again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from voice_game.host.dialogue.options import take_option
from voice_game.host.dialogue.questions import YES, ask, confirm, insist
from voice_game.host.dialogue.requests import Listen, Talk, say
from voice_game.host.dialogue.setup import Setup
from voice_game.referee.choices import Meaning
from voice_game.words.folding import find_name, fold

NEEDS_ASKED = ("children", "memory")
ON_OFFER = ("no", *NEEDS_ASKED, "both")
ANY_NEEDS = Listen((*ON_OFFER, "yes", "nobody"), offers=lambda reply: reply.name in ON_OFFER, expects="a_need")


@dataclass(frozen=True)
class Past:
    """What the saved games say of earlier evenings."""

    players: Mapping[str, Collection[str]] = field(default_factory=dict)  # of each game
    remembered: tuple[str, ...] = ()  # those of the latest table whose voices were kept
    is_whole: bool = False  # that is all of them
    needs: tuple[Meaning, ...] = ()  # the options that it played with
    needs_by_table: Mapping[frozenset[str], tuple[Meaning, ...]] = field(default_factory=dict)  # by folded names

    def needs_of(self, players: Collection[str]) -> list[Meaning]:
        """What these same players would otherwise have to tell the host every evening."""
        needs = self.needs_by_table.get(frozenset(map(fold, players)), ())
        return [need for need in needs if need.name in (*NEEDS_ASKED, "memory_for")]

    def has_played(self, players: Collection[str], *games: str) -> bool:
        """Whether any of them has played one of these games."""
        return any(find_name(player, self.players.get(game, ())) for game in games for player in players)


def is_same_table(past: Past, setup: Setup) -> Talk[bool]:
    question = say("same_table", players=setup.phrases.listed(past.remembered))
    return bool((yield from insist(question, Listen(("yes", "no")))).meaning == YES)


def ask_about_needs() -> Talk[None]:
    reply = yield from ask(say("any_needs"), ANY_NEEDS)
    meant = reply.meaning.name if reply else "no"
    for need in NEEDS_ASKED:
        if meant in (need, "both") or (meant == "yes" and (yield from confirm(say(f"needs_{need}")))):
            yield from take_option(Meaning(need))
