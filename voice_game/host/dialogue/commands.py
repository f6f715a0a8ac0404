"""What can be said to the host at any time. Each language words these in its requests.toml."""

from collections.abc import Mapping

from voice_game.host.dialogue.phrases import Phrases
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.folding import Tokens

# The conversation goes on after these.
IN_PLACE = ("repeat", "score", "help", "unfair", "slower", "faster", "louder", "quieter")
INTERRUPTING = (
    "pause", "continue", "stop", "rules", "options", "skip", "undo", "challenge", "join", "wrong_card", "last_card",
    "finish_in", "add_words", "together", "apart",
)  # fmt: skip
OTHER_GAME = ("again", "switch")  # and each game's name
ABOUT_A_PLAYER = ("that_was", "leave")
RIVALS = ("rival", "easy_rival", "hard_rival", "no_rival")
# The options that can be asked for outside the options. Those FOR_A_PLAYER name one.
NEEDS = (
    "children", "memory", "more_time", "short", "easy", "hard", "turns", "no_turns", "own_cards", "host_cards", *RIVALS,
)  # fmt: skip
FOR_A_PLAYER = ("memory_for", "easy_for", "normal_for", "hard_for", "head_start")
OVER_THE_HOST = ("pause", "stop", "challenge")
# People say these while they think, too. Each is a milder way to ask for another command.
THINKING_ALOUD = {"hang_on": "pause", "no_idea": "skip"}

TALK = Meaning("talk")  # listed among the requests, so that it is not taken for one that it resembles
PUZZLING = Meaning("puzzling")  # it may have been meant for the host, which could make nothing of it


class Commands:
    def __init__(self, phrases: Phrases, names: Mapping[str, list[str]]) -> None:
        """`names` holds the ways to say each player's name."""
        self.names, language = names, phrases.language
        self.choices = phrases.requests(names)
        self._addresses = [language.tokens(wording.format(request="")) for wording in phrases.wordings("host")]
        self._padding = language.reply_padding
        addresses = Choices(language, {Meaning("host"): map(language.text, self._addresses)})
        self._afterwards = phrases.choices("again", "goodbye")
        self.main = {*self.choices.likeliest, *phrases.choices("urgent").phrases}  # the commonest wordings
        self.tables = (self.choices, addresses)  # all that the recogniser must know
        plain = [words for words in self.choices.keywords if self.choices.phrases[words] != TALK]
        self.keywords = [*plain, *((*self._addresses[0], *words) for words in self.choices.shown)]

    def can_wait(self, command: Meaning, words: Tokens) -> bool:
        """Whether a line that was written ahead is more likely meant for a later question: "again", or "goodbye"."""
        is_for_afterwards = words not in self.main and self._afterwards.meaning(words)
        return bool(is_for_afterwards) or command.name not in (*IN_PLACE, *INTERRUPTING, *ABOUT_A_PLAYER)

    def after_address(self, words: Tokens) -> Tokens:
        """What follows the host's name, or nothing if the words do not begin with it."""
        for start in range(len(words)):
            for address in self._addresses:
                if words[start : start + len(address)] == address and self._padding.is_all(words[:start]):
                    return words[start + len(address) :]
        return ()
