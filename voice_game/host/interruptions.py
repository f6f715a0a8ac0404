"""Starting a conversation again after a command, and the commands that mean the same everywhere."""

from collections.abc import Callable, Mapping
from functools import partial

from voice_game.audio.clock import frames
from voice_game.events import Obeyed, Offered, Press
from voice_game.host.asking import confirm
from voice_game.host.commands import meaning_of
from voice_game.host.options import choose_options
from voice_game.host.requests import Goodbye, Input, Interrupted, Listen, Say, T, Talk
from voice_game.host.table import Table

Handlers = Mapping[str, Callable[[Interrupted], Talk[None]]]

LONGEST_PAUSE = frames(30 * 60)
DEVICE_CHECK = frames(0.5)


def attend(table: Table, conversation: Callable[[], Talk[T]], handlers: Handlers) -> Talk[T]:
    """Hold a conversation to its end. A command closes it, is obeyed, and a new one starts from the state."""
    handlers = {
        "pause": lambda _: pause(table, table.say("paused")),
        "stop": lambda _: stop(table),
        "options": lambda _: choose_options(table),
        "trouble": partial(wait_for_devices, table),
        **handlers,
    }
    outer, table.commands.obeyed = table.commands.obeyed, frozenset(handlers)
    table.room.show(Obeyed(table.commands.obeyed))
    interruption = None
    try:
        while True:
            try:
                if interruption:
                    yield from handlers[interruption.command.name](interruption)
                return (yield from conversation())
            except Interrupted as raised:
                interruption = raised
    finally:
        table.commands.obeyed = outer
        table.room.show(Obeyed(outer))


def pause(table: Table, reason: Say, mended: Callable[[], bool] = lambda: False) -> Talk[None]:
    """Until somebody says to go on, or presses a key. A table that never comes back finds its game saved."""
    choices = table.phrases.choices("continue")

    def goes_on(said: Input) -> bool | None:
        return isinstance(said, Press) or meaning_of(said, choices) is not None or None

    table.room.show(Offered((table.phrases.wordings("continue")[0],)))
    yield reason
    end = table.now + LONGEST_PAUSE
    while not mended() and not (yield Listen(table.vocabulary(), goes_on, table.now + DEVICE_CHECK, paused=True)):
        if table.now > end:
            raise Goodbye
    table.room.show(Offered())


def wait_for_devices(table: Table, trouble: Interrupted) -> Talk[None]:
    yield from pause(table, table.say(trouble.command.detail), lambda: not table.room.trouble)
    if not table.room.trouble:
        yield table.remark("devices_back")


def stop(table: Table) -> Talk[None]:
    if (yield from confirm(table, table.say("really_stop"))):
        raise Goodbye
