"""`voice-game models`: fetch the models, and say where they are."""

from argparse import Namespace
from importlib.util import find_spec

from voice_game.basics.downloading import download
from voice_game.basics.errors import Problem
from voice_game.basics.models import manifest
from voice_game.cli.wiring.models import SPARE, SPARE_IN_USE, SPARE_LANGUAGE
from voice_game.cli.wiring.words import complain, open_language


def run(args: Namespace) -> int:
    code = open_language(args.lang).code
    natural = [f"speech-{code}", f"speech-settings-{code}"] if find_spec("piper") else []
    missing = [role for role in (f"words-{code}", "voices", *natural) if role in manifest() and not _provide(role)]
    if f"words-{SPARE_LANGUAGE}" in missing and all(map(_provide, SPARE)):
        complain(SPARE_IN_USE)
    if missing:
        complain(f"Still missing: {', '.join(manifest()[role].name for role in missing)}")
    return int(bool(missing))


def _provide(role: str) -> bool:
    """Fetches the model if it is missing. Prints where it is, or why it could not be had."""
    model = manifest()[role]
    try:
        if not model.path.exists():
            download(model, model.path)
    except Problem as problem:
        complain(problem)
        return False
    print(f"{model.path} ({model.licence})")
    return True
