"""The computer in a race. It hums before it answers, and a player who comes in first takes the card."""

from voice_game.games.rival import Plan, plan_answer
from voice_game.games.texto import Reason, Ruled, Texto
from voice_game.host.dialogue.requests import Get, Race, Talk
from voice_game.host.dialogue.setup import Setup
from voice_game.host.players.record import earlier_games
from voice_game.host.players.rival import in_the_rivals_voice
from voice_game.host.texto.calling import head_start
from voice_game.words.folding import fold

HUM = 1.5  # seconds before its word
HUMS_FROM = 4.0  # seconds: a quicker answer comes with no warning
A_MOMENT = 0.05


class Rival:
    """For one card. Its time runs only while it may answer."""

    def __init__(self, plan: Plan | None) -> None:
        self._plan = plan
        self._left = plan.seconds if plan else 0.0
        self._will_hum = bool(plan and plan.word and plan.seconds >= HUMS_FROM)

    @staticmethod
    def of(game: Texto, setup: Setup) -> Talk["Rival"]:
        if not (game.rival and setup.settings.rival):
            return Rival(None)
        answers = setup.kit.well_known(game.call, game.not_to_offer)
        plan = plan_answer(answers, setup.settings.rival, [*(yield from earlier_games(game)), game], (yield Get.DICE))
        waits = setup.settings.head_start_seconds if head_start(setup) else 0
        return Rival(plan._replace(seconds=plan.seconds * max(1, setup.settings.patience) + waits))

    def may_answer(self, game: Texto) -> bool:
        return bool(self._plan) and game.alone_on_the_card in (None, game.rival)

    @property
    def has_a_word(self) -> bool:
        return bool(self._plan and self._plan.word)

    def joining(self, race: Race) -> Race:
        """The race stops for it when its next moment has come."""
        return race.but(lull=max(A_MOMENT, self._left - HUM * self._will_hum))

    def think(self, seconds: float) -> None:
        self._left -= seconds

    def speak(self, game: Texto, *, at_once: bool = False) -> Talk[Ruled | None]:
        """The ruling, if that was its answer."""
        assert self._plan
        if self._will_hum and not at_once:
            self._will_hum, self._left = False, HUM
            yield in_the_rivals_voice("rival_thinks", wait=False)
            return None
        word, self._plan = self._plan.word, None
        if not word:
            yield in_the_rivals_voice("rival_stuck", wait=False)
            return None
        yield in_the_rivals_voice("rival_answer", word=word)
        return Ruled(Reason.WON, game.rival, word, fold(word))
