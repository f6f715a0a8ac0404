"""What every command that makes a sound needs: the devices that `--input` and `--output` choose, and a voice."""

from argparse import Namespace
from contextlib import ExitStack, closing
from importlib.util import find_spec

from voice_game.audio.devices import DIRECTIONS, Direction, names, names_like, portaudio
from voice_game.audio.live import LEAST_LATENCY, Live
from voice_game.basics.errors import Complaint, Problem
from voice_game.cli.wiring.models import model_path
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.cli.wiring.words import complain
from voice_game.host.dialogue.phrases import Phrases
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.storage.delivery import Delivery, delivery_path

SYSTEM_DEVICE = "default"  # as the user types it


class Equipment(ExitStack):
    """Opens what it can, and notes the rest in `shortfalls`. The end of its `with` block closes everything."""

    def __init__(self, args: Namespace, phrases: Phrases) -> None:
        """Devices named by the flags are remembered for next time. If either name is refused, neither is."""
        super().__init__()
        self._phrases, self.shortfalls = phrases, Shortfalls()
        flags, path = vars(args), delivery_path()
        chosen = {each: self._device_name(flags[each], each) for each in DIRECTIONS if flags.get(each) is not None}
        stored = self.shortfalls.attempt(Delivery.load, "unreadable", path)
        self.delivery = stored or Delivery()
        for direction, name in chosen.items():
            setattr(self.delivery, direction, name)
        if chosen and (stored or not path.exists()):  # never write over a file that could not be read
            try:
                self.delivery.save(*chosen)
            except OSError as error:
                self.shortfalls.note(Complaint(f"Cannot write {path}: {error.strerror}.", "disk", path))

    def _device_name(self, part: str, direction: Direction) -> str:
        """The whole name of the one device that `part` fits, or "" for the system's device."""
        if part.strip().casefold() == SYSTEM_DEVICE:
            return ""
        portaudio()  # without it, say so rather than that there is no such device
        if len(found := names_like(part, direction)) == 1:
            return found[0]
        offered = ", ".join(f'"{name}"' for name in dict.fromkeys(found or [*names(direction), SYSTEM_DEVICE]))
        fields = {"direction": direction, "device": part, "names": offered}
        raise Problem(self._phrases.label("several_devices" if found else "no_such_device", **fields))

    def open_stream(self, microphones: int = 0, latency: float = LEAST_LATENCY) -> Live:
        phrases, note = self._phrases, self.shortfalls.note
        stream = Live(microphones, microphone=self.delivery.input, loudspeaker=self.delivery.output, latency=latency)
        for direction, name in stream.passed_over.items():
            note(phrases.label("device_gone", direction=direction, device=name))
        if microphones and not stream.has_microphone:
            note(stream.problem or phrases.label("mend_microphone"), "no_microphone")
        if not stream.has_loudspeaker:
            advice = "mend_pair" if stream.has_microphone and names("output") else "mend_loudspeaker"
            note(stream.problem or phrases.label(advice), "no_loudspeaker")
        return self.enter_context(closing(stream))

    def open_synthesiser(self, voice: str = "system") -> Synthesiser:
        """When the natural voice cannot be had, the system's is used, and a notice says why."""
        lang, piper_model = self._phrases.language.code, None
        if voice == "natural" and not find_spec("piper"):
            self.shortfalls.note(self._phrases.label("mend_natural"))
        elif voice == "natural":
            try:
                model_path(f"speech-settings-{lang}")  # Piper looks for this file beside its model
                piper_model = model_path(f"speech-{lang}")
            except Problem as problem:
                self.shortfalls.note(Complaint(problem, "natural_voice"))
        return self.enter_context(closing(Synthesiser(self._phrases.voice_tags, piper_model)))

    def print_notices(self) -> None:
        """Each is printed once: a later call prints only what has gone wrong since."""
        complain(*map(self._phrases.notice, dict.fromkeys(self.shortfalls.notices)))
        self.shortfalls.notices.clear()
