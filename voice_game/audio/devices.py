"""Sound devices by name. Indexes change whenever something is plugged in, so they are looked up at each opening."""

import atexit
import contextlib
import re
import sys
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from voice_game.basics.errors import Problem
from voice_game.basics.libraries import BrokenLibrary, library

Direction = Literal["input", "output"]
DIRECTIONS: tuple[Direction, Direction] = ("input", "output")
MME_NAME = 31  # characters: MME, Windows's default host API, cuts names at this length
COMMON_RATES = (48000.0, 44100.0, 16000.0)
CARD_NUMBER = re.compile(r" \(hw:\d+,\d+\)$")  # ALSA adds this to a name, and it changes with the order of plugging in


class Device(NamedTuple):
    """Windows lists each real device once for each host API."""

    number: int
    name: str
    host_api: int
    rate: float
    latency: float  # the least that it recommends, in seconds: 0.09 under MME, and 0.12 under DirectSound
    is_default: bool  # within its host API


class Route(NamedTuple):
    """One way to open a stream."""

    input: Device | None
    output: Device | None
    rate: float

    @property
    def latency(self) -> float:
        return max(end.latency for end in (self.input, self.output) if end)


def portaudio() -> Any:
    """The sounddevice module. Raises a Problem unless all that a stream needs will load."""
    library("soxr")
    try:
        library("rtmixer")
    except Exception as error:  # it may be sounddevice's own error, when PortAudio cannot start
        if isinstance(error, BrokenLibrary) and "PortAudio library not found" not in str(error):
            raise
        cure = "On Debian or Ubuntu: sudo apt-get install libportaudio2"
        raise Problem(f"PortAudio is missing or will not start, so there is no sound. {cure}", "portaudio") from error
    return library("sounddevice")


# These two use private parts of sounddevice, so pyproject.toml bounds its version.


def refresh_devices() -> None:
    """PortAudio lists the devices only as it starts. A stream that is stuck in closing is already off its books."""
    has_started, sounddevice = "sounddevice" in sys.modules, portaudio()
    for step in (sounddevice._terminate, sounddevice._initialize) if has_started else ():
        with contextlib.suppress(sounddevice.PortAudioError):
            step()


def abandon_portaudio() -> None:
    """When it is stuck, or the program would wait for it at exit."""
    if sounddevice := sys.modules.get("sounddevice"):
        atexit.unregister(sounddevice._exit_handler)


def devices(direction: Direction) -> list[Device]:
    """Those of the system's default host API come first."""
    try:
        sounddevice = portaudio()
    except Problem:
        return []
    try:
        listed, apis = sounddevice.query_devices(), sounddevice.query_hostapis()
        default_api = sounddevice.default.hostapi
    except sounddevice.PortAudioError:
        return []
    able = {number: each for number, each in enumerate(listed) if each[f"max_{direction}_channels"] > 0}
    all_names = [each["name"] for each in able.values()]
    found = []
    for number, each in able.items():
        name, api = _full_name(each["name"], all_names), each["hostapi"]
        is_default = apis[api][f"default_{direction}_device"] == number
        rate, latency = each["default_samplerate"], each[f"default_low_{direction}_latency"]
        found.append(Device(number, name, api, rate, latency, is_default))
    return sorted(found, key=lambda device: device.host_api != default_api)


def _full_name(name: str, others: list[str]) -> str:
    """A name that MME has cut short, as another host API spells it."""
    longer = {other for other in others if len(name) == MME_NAME < len(other) and other.startswith(name)}
    return " ".join((longer.pop() if len(longer) == 1 else name).split())


def host_api_name(route: Route) -> str:
    return str(portaudio().query_hostapis(next(end.host_api for end in (route.input, route.output) if end))["name"])


def names(direction: Direction) -> list[str]:
    return list(dict.fromkeys(device.name for device in devices(direction)))


def names_like(part: str, direction: Direction) -> list[str]:
    """The name that equals `part` if there is one, and otherwise every name that contains it."""
    part = " ".join(part.casefold().split())
    holding = [name for name in names(direction) if part and part in name.casefold()]
    return [name for name in holding if name.casefold() == part] or holding


def routes(microphone: str | None, loudspeaker: str | None) -> Iterator[Route]:
    """Ways to open these devices, best first. Give each a full name, "" for the system's own, or None to go without."""
    for source in _devices_named(microphone, "input"):
        for sink in _devices_named(loudspeaker, "output"):
            ends = [end for end in (source, sink) if end]
            # One stream has one host API and one rate. Many devices refuse 16 kHz, so their own rates come first.
            if len({end.host_api for end in ends}) == 1:
                for rate in dict.fromkeys([*(end.rate for end in ends), *COMMON_RATES]):
                    yield Route(source, sink, rate)


def _devices_named(name: str | None, direction: Direction) -> list[Device] | list[None]:
    if name is None:
        return [None]
    present = devices(direction)
    if not name:
        return [device for device in present if device.is_default]
    alike = [device for device in present if CARD_NUMBER.sub("", device.name) == CARD_NUMBER.sub("", name)]
    return [device for device in alike if device.name == name] or alike
