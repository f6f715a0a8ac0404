"""What can be said to the host at any time."""

from collections.abc import Mapping

from voice_game.host.dialogue.phrases import Phrases
from voice_game.referee.choices import Choices

IN_PLACE = ("repeat", "score", "help", "slower", "faster", "louder", "quieter")  # the conversation goes on after these
INTERRUPTING = ("pause", "continue", "stop", "rules", "options", "skip", "undo", "challenge", "join", "wrong_card")
ABOUT_A_PLAYER = ("that_was", "leave")
OVER_THE_HOST = ("pause", "stop", "challenge")


class Commands:
    def __init__(self, phrases: Phrases, names: Mapping[str, list[str]]) -> None:
        """`names` holds the ways to say each player's name."""
        self.names = names
        self.plain = phrases.choices(*IN_PLACE, *INTERRUPTING)
        for reply in ABOUT_A_PLAYER:
            self.plain |= phrases.choices_of(reply, names)
        to_the_host = {
            meaning: [address.format(text) for address in phrases.wordings("host") for text in texts]
            for meaning, texts in self.plain.wordings.items()
        }
        self.addressed = Choices(phrases.language, to_the_host)  # these name the host, and so are never an answer
        self.phrases = (*self.plain.phrases, *self.addressed.phrases)
