"""When nobody can think of a word: hints, and moving on once everyone has said that they do not know."""

from voice_game.games.texto import GaveUp, Hinted, Texto
from voice_game.games.texto_calls import Hint
from voice_game.host.dialogue.questions import anyone_objects
from voice_game.host.dialogue.requests import Get, Record, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.words.folding import fold


def hint_for(game: Texto, setup: Setup) -> Talk[Hint | None]:
    """It is the same all through a card, because the dice are."""
    hint: Hint | None = setup.kit.to_hint_at(game.call, game.used | set(map(fold, game.players)), (yield Get.DICE))
    return hint


def give_hint(game: Texto, setup: Setup) -> Talk[None]:
    """A clue, and then the first letters. The race stays open under each."""
    hint, hints = (yield from hint_for(game, setup)), []
    if hint and hint.clue:
        hints.append(remark("clue", wait=False, clue=hint.clue))
    if hint and hint.first_letters:
        hints.append(remark("first_letters", wait=False, letters=", ".join(hint.first_letters)))
    if game.top.hints < len(hints):
        yield Record(Hinted())
        yield hints[game.top.hints]
    else:
        yield remark("no_more_hints", wait=False)


def give_up(game: Texto, player: str | None, setup: Setup) -> Talk[bool]:
    """Whether the card is over. If the host had to count voices that it did not know, the table may object."""
    is_first = not game.top.gave_up
    game = yield Record(GaveUp(player))
    if not game.everyone_gave_up:
        if is_first:
            yield remark("anyone_else_knows", wait=False)
        return False
    return None not in game.top.gave_up or not (yield from anyone_objects(say("skipping"), setup))
