"""What can be said to the host at any time (H20)."""

from collections.abc import Iterable, Mapping

from voice_game.events import Typed
from voice_game.hearing.utterance import Utterance
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.requests import Input
from voice_game.referee.choices import Choices, Meaning

IN_PLACE = ("repeat", "score", "help", "slower", "faster", "louder", "quieter")  # the conversation goes on after these
INTERRUPTING = ("pause", "continue", "stop", "rules", "options", "skip", "undo", "challenge", "join", "wrong_card")
ABOUT_A_PLAYER = ("that_was", "leave")
OVER_THE_HOST = ("pause", "stop", "challenge")


class Commands:
    def __init__(self, phrases: Phrases, names: Mapping[str, list[str]], obeyed: Iterable[str] = ()) -> None:
        self.obeyed = frozenset(obeyed)  # the interrupting commands that make sense just now
        self._plain = phrases.choices(*IN_PLACE, *INTERRUPTING)
        for reply in ABOUT_A_PLAYER:
            self._plain |= phrases.choices_of(reply, names)
        addresses = phrases.wordings("host")
        to_the_host = {
            meaning: [address.format(text) for address in addresses for text in texts]
            for meaning, texts in self._plain.wordings.items()
        }
        self._addressed = Choices(phrases.language, to_the_host)
        self.phrases = (*self._plain.phrases, *self._addressed.phrases)

    def addressed(self, said: Input) -> Meaning | None:
        """A command that begins with the host's name, and so is never an answer."""
        return meaning_of(said, self._addressed)

    def given(self, said: Input) -> Meaning | None:
        return self.addressed(said) or meaning_of(said, self._plain)

    def is_wording(self, text: str) -> bool:
        return self.given(Typed(text)) is not None


def meaning_of(said: Input, choices: Choices) -> Meaning | None:
    if isinstance(said, Typed):
        return choices.meaning(choices.language.tokens(said.text))
    return choices.heard(said) if isinstance(said, Utterance) else None
