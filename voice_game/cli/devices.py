"""`--input` and `--output`: choosing the sound devices, remembering them, and opening them."""

from argparse import Namespace

from voice_game.audio.devices import KINDS, Kind, names, names_like, portaudio
from voice_game.audio.live import LATENCY, Live
from voice_game.cli.shortfalls import Shortfalls
from voice_game.errors import Complaint, Problem
from voice_game.files import data_folder
from voice_game.host.phrases import Phrases
from voice_game.host.settings import Delivery

SYSTEMS = "default"


def chosen_delivery(args: Namespace, phrases: Phrases, short: Shortfalls) -> Delivery:
    """What is remembered, changed by the flags. If either flag is refused, neither is remembered."""
    chosen = {kind: _named(part, kind, phrases) for kind in KINDS if (part := vars(args).get(kind)) is not None}
    path = data_folder() / "settings.json"
    stored = short.attempt(Delivery.load, "unreadable", path)
    delivery = stored or Delivery()
    for kind, name in chosen.items():
        setattr(delivery, kind, name)
    if chosen and (stored or not path.exists()):  # never over a file that could not be read
        try:
            delivery.save()
        except OSError as error:
            short.note(None, Complaint(f"Cannot write {path}: {error.strerror}.", "disk", path))
    return delivery


def _named(part: str, kind: Kind, phrases: Phrases) -> str:
    if part.strip().casefold() == SYSTEMS:
        return ""
    if not portaudio():
        raise Problem(phrases.label("mend_portaudio"))
    if len(found := names_like(part, kind)) == 1:
        return found[0]
    offered = ", ".join(f'"{name}"' for name in dict.fromkeys(found or [*names(kind), SYSTEMS]))
    fields = {"kind": kind, "device": part, "names": offered}
    raise Problem(phrases.label("several_devices" if found else "no_such_device", **fields))


def open_stream(
    delivery: Delivery, phrases: Phrases, short: Shortfalls, microphones: int = 0, latency: float = LATENCY
) -> Live:
    """As much of it as there is."""
    stream = Live(microphones, microphone=delivery.input, loudspeaker=delivery.output, latency=latency)
    for kind, name in stream.passed_over.items():
        short.note(None, phrases.label("device_gone", kind=kind, device=name))
    if microphones and not stream.has_microphone:
        short.note("no_microphone", phrases.label("mend_microphone" if stream.has_portaudio else "mend_portaudio"))
    if not stream.has_loudspeaker:
        mend = "mend_pair" if stream.has_microphone and names("output") else "mend_loudspeaker"
        short.note("no_loudspeaker", phrases.label(mend if stream.has_portaudio else "mend_portaudio"))
    return stream
