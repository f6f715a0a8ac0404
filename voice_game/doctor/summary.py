"""What the doctor ends with, for a bug report. It is in English, and has no path or device name: they name people."""

import platform
from importlib.metadata import PackageNotFoundError, version

from voice_game.audio.devices import host_api_name
from voice_game.audio.live import Live
from voice_game.basics.models import manifest
from voice_game.doctor.examination import Report

LIBRARIES = ("numpy", "onnxruntime", "piper-tts", "pyttsx3", "rtmixer", "sounddevice", "soundfile", "soxr", "vosk")


def summary(report: Report, stream: Live) -> list[str]:
    system = f"{platform.system()} {platform.mac_ver()[0] or platform.release()} {platform.machine()}"
    return [
        f"voice-game {version('voice-game')}, {report.phrases.language.code}",
        f"Python {platform.python_version()} on {system}",
        f"libraries: {', '.join(map(_installed, LIBRARIES))}",
        f"models: {', '.join(role for role, model in manifest().items() if model.path.exists()) or 'none'}",
        f"sound: {_sound(stream)}",
        *report.findings,
    ]


def _installed(name: str) -> str:
    try:
        return f"{name} {version(name)}"
    except PackageNotFoundError:
        return f"no {name}"


def _sound(stream: Live) -> str:
    if not (connection := stream.connection):
        return "none"
    ends, route = " and ".join(connection.in_use), connection.route
    return f"{ends} by {host_api_name(route)} at {route.rate:.0f} Hz, {1000 * connection.buffering:.0f} ms each way"
