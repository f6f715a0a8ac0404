"""The fixtures that every folder shares."""

import subprocess
import sys
from functools import lru_cache

import numpy as np
import pytest
from hypothesis import HealthCheck, settings
from parts import Thrifty, fresh_synthesiser, is_out_of_reach, model_path, need_virtual_devices, speaking_with
from sounds import enrol, room
from virtual_room import virtual_room, without_sound

from voice_game.audio.clock import RATE
from voice_game.basics.models import manifest
from voice_game.hearing.voices import VoiceModel
from voice_game.host.dialogue.phrases import Phrases
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The headset's sound goes where the microphone cannot hear it.
ALSA_DEVICES = """
pcm.table_microphone { type pulse }
pcm.table_headset { type asym; playback.pcm { type pulse; device speaker } }
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real user's files."""
    monkeypatch.setenv("VOICE_GAME_MODELS", str(manifest()["words-en"].path.parent))
    monkeypatch.setenv("VOICE_GAME_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    return tmp_path / "home"


@pytest.fixture(scope="session", autouse=True)
def same_table_same_requests():
    """Indexing thousands of wordings is a quarter of a typed test's time, and most tests seat the same players."""
    requests = Phrases.requests

    @lru_cache(24)
    def kept(language, names):
        return requests(Phrases(language), {player: list(ways) for player, ways in names})

    def from_the_kept(phrases, names):
        return kept(phrases.language, tuple((player, tuple(ways)) for player, ways in names.items()))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Phrases, "requests", from_the_kept)
        yield


@pytest.fixture(scope="session")
def lexicon():
    return load_lexicon(load_language("en"))[0]


@pytest.fixture(scope="session")
def recogniser():
    return Thrifty(model_path("words-en"), load_language("en"))


@pytest.fixture(scope="session")
def campplus():
    return VoiceModel(model_path("voices"))


@pytest.fixture(scope="session")
def voice_model(request):
    """None where CAM++ cannot be had: then voices are told apart by texture, as they would be in play."""
    return None if is_out_of_reach("voices") else request.getfixturevalue("campplus")


@pytest.fixture
def synthesiser():
    """One for each test, so that its sound is the same whichever tests ran before it."""
    with fresh_synthesiser() as synthesiser:
        yield synthesiser


@pytest.fixture
def say(synthesiser):
    return speaking_with(synthesiser)


@pytest.fixture(scope="session")
def prints(recogniser, voice_model):
    """Ana has the second of the voices, and Ben the first."""
    with fresh_synthesiser() as synthesiser:
        say = speaking_with(synthesiser)
        return {"Ana": enrol(recogniser, voice_model, say, 1), "Ben": enrol(recogniser, voice_model, say, 0)}


@pytest.fixture
def turn(say):
    """A recording of (player, text) in order, with `gap` seconds from the end of each to the start of the next."""

    def record(*lines, gap=0.3):
        said, onset = [], 0.6
        for player, text in lines:
            clip = say(text, {"Ana": 1, "Ben": 0}[player])
            clip = clip[: np.flatnonzero(np.abs(clip) > 0.01)[-1]]
            said.append((clip, onset))
            onset += len(clip) / RATE + gap
        return room(*said)

    return record


@pytest.fixture
def typed(lexicon):
    """A table with no microphone and no loudspeaker."""
    from party import Party

    return Party(lexicon)


@pytest.fixture
def spoken(lexicon, synthesiser, recogniser, voice_model):
    """A table that plays by voice, where the microphone hears the loudspeaker."""
    from party import Party

    return Party(lexicon, synthesiser, recogniser, voice_model)


@pytest.fixture
def virtual_devices(tmp_path):
    """Virtual devices, with two more that can be chosen by name."""
    need_virtual_devices()
    (tmp_path / ".asoundrc").write_text(ALSA_DEVICES)
    with virtual_room(echo=True) as devices:
        devices.environment["HOME"] = str(tmp_path)
        yield devices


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
