"""Starting a conversation again after a command, and the commands that mean the same everywhere."""

from collections.abc import Callable, Mapping

from voice_game.events import Obeying
from voice_game.host.dialogue.questions import NO, YES, YES_OR_NO, choose
from voice_game.host.dialogue.requests import KEY, Get, Goodbye, Interrupted, Listen, Say, T, Talk, remark, say
from voice_game.referee.choices import Meaning

Handlers = Mapping[str, Callable[[Interrupted], Talk[None]]]

LONGEST_PAUSE = 30 * 60  # seconds
PAUSED = Listen(("continue",), LONGEST_PAUSE, by_key=KEY, exact=True, paused=True)


def attend(conversation: Callable[[], Talk[T]], handlers: Handlers) -> Talk[T]:
    """Hold a conversation to its end. A command closes it, is obeyed, and a new one starts from the state."""
    handlers = {
        "pause": lambda _: pause(say("paused")),
        "stop": lambda _: _stop(),
        "trouble": lambda trouble: pause(say(trouble.command.detail), for_devices=True),
        **handlers,
    }
    yield Obeying(frozenset(handlers))
    interruption = None
    while True:
        try:
            if interruption:
                yield from handlers[interruption.command.name](interruption)
            result = yield from conversation()
        except Interrupted as raised:
            interruption = raised
        else:
            yield Obeying(frozenset())
            return result


def pause(reason: Say, *, for_devices: bool = False) -> Talk[None]:
    """Until somebody says to go on, asks for anything, or presses a key. A table that has gone finds its game saved."""
    listen = PAUSED.but(for_devices=for_devices)
    yield reason.but(then=listen)
    if not (reply := (yield listen)):
        raise Goodbye
    if reply.meaning == Meaning("mended"):
        yield remark("devices_back")


def explain(*lines: Say) -> Talk[None]:
    """With no loudspeaker, they stay on the screen until they are dismissed. Printed lines stay anyway."""
    setup = yield Get.SETUP
    if setup.speaks or not setup.shows_lists or (yield Get.WRITTEN_AHEAD):
        yield from lines
    else:
        yield from lines[:-1]
        yield from pause(lines[-1].but(aside=False))


def _stop() -> Talk[None]:
    listen = YES_OR_NO.but(replies=("yes", "no", "cancel", "stop", "continue"), offers=lambda reply: reply in (YES, NO))
    question = say("really_stop" if (yield Get.STATE) else "confirm_goodbye")
    if (yield from choose(question, listen)) in (YES, Meaning("stop")):
        raise Goodbye
