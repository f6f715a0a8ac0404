"""Real parts for the tests. One that is missing skips its tests, and under CI=true fails them."""

import os
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from virtual_room import without_sound

from voice_game.basics.models import manifest
from voice_game.hearing.voices import VoiceModel
from voice_game.hearing.vosk_recogniser import VoskRecogniser
from voice_game.speaking.synthesiser import Mute, Synthesiser
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

VOICES = ["m3", "f3", "m1", "f5"]  # espeak's variants


def lacking(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def lacking_on_linux(reason):
    """For what scripts/test.py installs only there."""
    (lacking if sys.platform == "linux" else pytest.skip)(reason)


def is_out_of_reach(role):
    return role in os.environ.get("VOICE_GAME_OUT_OF_REACH", "").split()


def model_path(role):
    path = manifest()[role].path
    if is_out_of_reach(role):
        pytest.skip(f"{path.name} cannot be had on this machine")
    if not path.exists():
        lacking(f"{path.name} is missing: run scripts/test.py")
    return path


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's files."""
    monkeypatch.setenv("VOICE_GAME_MODELS", str(manifest()["words-en"].path.parent))
    monkeypatch.setenv("VOICE_GAME_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    return tmp_path / "home"


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon(load_language("en"))[0]


@pytest.fixture(scope="session")
def recogniser():
    return VoskRecogniser(model_path("words-en"))


@pytest.fixture(scope="session")
def campplus():
    return VoiceModel(model_path("voices"))


@pytest.fixture(scope="session")
def voice_model(request):
    """None where CAM++ cannot be had: then voices are told apart by texture, as they would be in play."""
    return None if is_out_of_reach("voices") else request.getfixturevalue("campplus")


def fresh_synthesiser():
    """espeak's sound depends a little on all that it has said before, so a shared one would tie tests together."""
    synthesiser = Synthesiser(["en-us", "en"])
    try:
        synthesiser.clip("hello")
    except Mute as mute:
        lacking(str(mute))
    return closing(synthesiser)


@pytest.fixture(scope="module")
def synthesiser():
    with fresh_synthesiser() as synthesiser:
        yield synthesiser


@pytest.fixture(scope="module")
def say(synthesiser):
    return lambda text, voice=0: synthesiser.clip(text, 0.85, VOICES[voice])


@pytest.fixture
def typed(lexicon):
    """A table with no microphone and no loudspeaker."""
    from party import Party

    return Party(lexicon)


@pytest.fixture
def spoken(lexicon, recogniser, voice_model):
    """A table that plays by voice, where the microphone hears the loudspeaker."""
    from party import Party

    with fresh_synthesiser() as synthesiser:
        yield Party(lexicon, synthesiser, recogniser, voice_model)


@pytest.fixture
def cli(tmp_path):
    """Runs the real command on a machine with no sound devices."""

    def run(*arguments, typing="", **variables):
        command = [sys.executable, "-m", "voice_game", *map(str, arguments)]
        environment = without_sound(tmp_path) | variables
        done = subprocess.run(
            command, input=typing, capture_output=True, text=True, env=environment, cwd=tmp_path, timeout=300
        )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
