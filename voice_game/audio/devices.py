"""Sound devices by name. Indexes change whenever something is plugged in, so they are looked up at each opening."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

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
    is_default: bool  # within its host API


class Route(NamedTuple):
    """One way to open a stream."""

    input: Device | None
    output: Device | None
    rate: float


def portaudio() -> Any:
    """The sounddevice module, or None. Imported late, because without PortAudio the import itself fails."""
    try:
        import rtmixer  # noqa: F401 - every stream needs it
        import sounddevice
    except Exception:  # OSError, or sounddevice's own error when PortAudio cannot start
        return None
    return sounddevice


def devices(direction: Direction) -> list[Device]:
    """Those of the system's default host API come first."""
    if not (sounddevice := portaudio()):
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
        found.append(Device(number, name, api, each["default_samplerate"], is_default))
    return sorted(found, key=lambda device: device.host_api != default_api)


def _full_name(name: str, others: list[str]) -> str:
    """A name that MME has cut short, as another host API spells it."""
    longer = {other for other in others if len(name) == MME_NAME < len(other) and other.startswith(name)}
    return " ".join((longer.pop() if len(longer) == 1 else name).split())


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
