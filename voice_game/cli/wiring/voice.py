"""Opening the host's voice."""

from importlib.util import find_spec

from voice_game.basics.errors import Complaint, Problem
from voice_game.cli.wiring.models import model_path
from voice_game.host.dialogue.phrases import Phrases
from voice_game.speaking.synthesiser import Synthesiser


def open_synthesiser(phrases: Phrases, voice: str, notices: list[str]) -> Synthesiser:
    """When the natural voice cannot be had, the system's is used, and a notice says why."""
    piper_model = None
    if voice == "natural" and not find_spec("piper"):
        notices.append(phrases.label("mend_natural"))
    elif voice == "natural":
        try:
            model_path(f"speech-settings-{phrases.language.code}")
            piper_model = model_path(f"speech-{phrases.language.code}")
        except Problem as problem:
            notices.append(phrases.notice(Complaint(problem, "natural_voice")))
    return Synthesiser(phrases.voice_tags, piper_model)
