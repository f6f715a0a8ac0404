"""When nobody can think of a word: hints, and moving on once everyone has said that they do not know."""

from voice_game.games.texto import GaveUp, Hinted, Texto
from voice_game.games.texto_calls import Hint
from voice_game.host.dialogue.questions import anyone_objects
from voice_game.host.dialogue.requests import Get, Record, Say, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.texto.calling import call_again


def hint_for(game: Texto, setup: Setup) -> Talk[Hint | None]:
    """It is the same all through a card, because the dice are."""
    hint: Hint | None = setup.kit.to_hint_at(game.call, game.not_to_offer, (yield Get.DICE))
    return hint


def _hints_left(game: Texto, setup: Setup) -> Talk[list[Say]]:
    """A clue, and then the first letters. The race stays open under each."""
    hint, hints = (yield from hint_for(game, setup)), []
    if hint and hint.clue:
        hints.append(remark("clue", wait=False, clue=hint.clue))
    if hint and hint.first_letters:
        hints.append(remark("first_letters", wait=False, letters=", ".join(hint.first_letters)))
    return hints[game.top.hints :]


def has_a_hint(game: Texto, setup: Setup) -> Talk[bool]:
    return bool((yield from _hints_left(game, setup)))


def give_hint(game: Texto, setup: Setup) -> Talk[None]:
    if hints := (yield from _hints_left(game, setup)):
        yield Record(Hinted())
        yield hints[0]
    else:
        yield remark("no_more_hints", wait=False)


def nudge(game: Texto, setup: Setup, *, with_a_hint: bool) -> Talk[None]:
    """Unasked, on a card that is one seat's own."""
    if with_a_hint and (yield from has_a_hint(game, setup)):
        yield from give_hint(game, setup)
    else:
        yield call_again(game, setup)


def give_up(game: Texto, player: str | None, setup: Setup) -> Talk[bool]:
    """Whether the card is over. If the host had to count voices that it did not know, the table may object."""
    is_first = not game.top.gave_up
    game = yield Record(GaveUp(player))
    if not game.everyone_gave_up:
        if is_first:
            yield remark("anyone_else_knows", wait=False)
        return False
    return None not in game.top.gave_up or not (yield from anyone_objects(say("skipping"), setup))
