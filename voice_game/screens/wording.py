"""Events as plain text, for the screens that print."""

from voice_game.events import Heard, Line, Notice, Standing
from voice_game.host.dialogue.phrases import Phrases


def printable(text: str) -> str:
    """Players' text must not be able to send commands to a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def caption_text(phrases: Phrases, caption: Line | Heard | Notice) -> str:
    if isinstance(caption, Heard):
        label = "heard_from" if caption.player else "heard"
        return printable(phrases.label(label, text=caption.text, player=caption.player))
    return printable(caption.text)


def seat_text(phrases: Phrases, seat: Standing) -> str:
    player = phrases.label("seat_called", player=seat.player, called=seat.called) if seat.called else seat.player
    return printable(phrases.label("seat", player=player, key=seat.key, score=seat.score))
