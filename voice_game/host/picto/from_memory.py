"""A player who cannot see a drawing, among others who draw. They are told their few boxes before the reading."""

from collections.abc import Iterator, Mapping, Sequence

from voice_game.host.dialogue.requests import Say, remark
from voice_game.host.dialogue.setup import Setup
from voice_game.words.folding import find_name

MOST_TO_REMEMBER = 4  # boxes


def plays_from_memory(player: str, setup: Setup) -> bool:
    return bool(find_name(player, setup.settings.from_memory))


def boxes_to_remember(drawers: Sequence[str], boxes: Sequence[int], setup: Setup) -> dict[str, list[int]]:
    """The `boxes` are asked of the drawers in turn."""
    theirs = {player: sorted(boxes[place :: len(drawers)]) for place, player in enumerate(drawers)}
    return {player: theirs[player] for player in drawers if plays_from_memory(player, setup)}


def telling(to_remember: Mapping[str, list[int]], setup: Setup) -> Iterator[Say]:
    for player, boxes in to_remember.items():
        yield remark("your_boxes", player=player, boxes=setup.phrases.listed(map(str, boxes)))
