"""`--input` and `--output`: choosing the sound devices, remembering them, and opening them."""

from argparse import Namespace

from voice_game.audio.devices import DIRECTIONS, Direction, names, names_like, portaudio
from voice_game.audio.live import LATENCY, Live
from voice_game.basics.errors import Complaint, Problem
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.host.dialogue.phrases import Phrases
from voice_game.storage.delivery import Delivery, delivery_path

SYSTEMS = "default"


def chosen_delivery(args: Namespace, phrases: Phrases, short: Shortfalls) -> Delivery:
    """What is remembered, changed by the flags. If either flag is refused, neither is remembered."""
    flags = vars(args)
    chosen = {each: _named(flags[each], each, phrases) for each in DIRECTIONS if flags.get(each) is not None}
    path = delivery_path()
    stored = short.attempt(Delivery.load, "unreadable", path)
    delivery = stored or Delivery()
    for direction, name in chosen.items():
        setattr(delivery, direction, name)
    if chosen and (stored or not path.exists()):  # never over a file that could not be read
        try:
            delivery.save()
        except OSError as error:
            short.note(None, Complaint(f"Cannot write {path}: {error.strerror}.", "disk", path))
    return delivery


def _named(part: str, direction: Direction, phrases: Phrases) -> str:
    if part.strip().casefold() == SYSTEMS:
        return ""
    if not portaudio():
        raise Problem(phrases.label("mend_portaudio"))
    if len(found := names_like(part, direction)) == 1:
        return found[0]
    offered = ", ".join(f'"{name}"' for name in dict.fromkeys(found or [*names(direction), SYSTEMS]))
    fields = {"direction": direction, "device": part, "names": offered}
    raise Problem(phrases.label("several_devices" if found else "no_such_device", **fields))


def open_stream(
    delivery: Delivery, phrases: Phrases, short: Shortfalls, microphones: int = 0, latency: float = LATENCY
) -> Live:
    """As much of it as there is."""
    stream = Live(microphones, microphone=delivery.input, loudspeaker=delivery.output, latency=latency)
    for direction, name in stream.passed_over.items():
        short.note(None, phrases.label("device_gone", direction=direction, device=name))
    if microphones and not stream.has_microphone:
        short.note("no_microphone", phrases.label("mend_microphone" if stream.has_portaudio else "mend_portaudio"))
    if not stream.has_loudspeaker:
        mend = "mend_pair" if stream.has_microphone and names("output") else "mend_loudspeaker"
        short.note("no_loudspeaker", phrases.label(mend if stream.has_portaudio else "mend_portaudio"))
    return stream
