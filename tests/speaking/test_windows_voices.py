"""pyttsx3's real Windows driver, over a stand-in for the system's speech objects."""

import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from voice_game.speaking.engine import Order, _SystemVoice

LANGUAGES = {"EN-US": "409", "FR-FR": "40c"}


class COMError(Exception):
    """comtypes' is no OSError or ValueError either."""


class Token:
    def __init__(self, name, fault=""):
        self.Id, self.fault = f"Tokens\\TTS_MS_{name}", fault

    def GetDescription(self):
        return self.Id

    def GetAttribute(self, name):
        if self.fault == "unlisted":
            raise COMError
        return next(code for tag, code in LANGUAGES.items() if tag in self.Id) if name == "Language" else ""


class Speech:
    """Its file holds the name of the voice that spoke."""

    def __init__(self, tokens):
        self.GetVoices, self.Voice, self.AudioOutputStream = lambda: tokens, tokens[0], None

    def __setattr__(self, name, value):
        if name == "Voice" and value.fault == "unsettable":
            raise COMError
        super().__setattr__(name, value)

    def Speak(self, _):
        Path(self.AudioOutputStream.path).write_text(self.Voice.Id)


class FileStream:
    def Open(self, path, _):
        self.path = path

    def close(self):
        pass


DAVID = Token("EN-US_DAVID")


@pytest.mark.parametrize(
    ("others", "language", "speaker", "fits"),
    [
        ([Token("FR-FR_JULIE")], "fr", "JULIE", True),
        ([Token("FR-FR_JULIE", "unlisted")], "en", "DAVID", True),
        ([Token("FR-FR_JULIE", "unlisted")], "fr", "DAVID", False),
        ([Token("FR-FR_JULIE", "unsettable")], "fr", "DAVID", False),
        ([Token("FR-FR_JULIE", "unsettable"), Token("FR-FR_PAUL")], "fr", "PAUL", True),
        ([], "fr", "DAVID", False),
    ],
)
def test_a_broken_voice_never_makes_the_host_mute(monkeypatch, tmp_path, others, language, speaker, fits):
    client = SimpleNamespace(
        CreateObject=lambda name: FileStream() if "File" in name else Speech([DAVID, *others]),
        GetEvents=lambda *_: None,
    )
    generated = SimpleNamespace(SpeechLib=SimpleNamespace(SSFMCreateForWrite=3))
    stand_ins = {"comtypes": SimpleNamespace(client=client), "comtypes.client": client, "comtypes.gen": generated}
    for name, module in (stand_ins | {"pythoncom": SimpleNamespace(PumpWaitingMessages=lambda: None)}).items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.delitem(sys.modules, "pyttsx3.drivers.sapi5", raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    voice = _SystemVoice([language])
    voice.render(Order("hello", 1), str(tmp_path / "clip"))
    assert ((tmp_path / "clip").read_text().split("_")[-1], voice.fits) == (speaker, fits)
