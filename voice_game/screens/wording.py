"""Events as plain text."""

from voice_game.events import Heard, Line, Notice, Standing, Voting
from voice_game.host.dialogue.phrases import Phrases
from voice_game.screens.view import View

BALLOTS = {True: "aye", False: "nay", None: "no_vote"}  # their labels


def printable(text: str) -> str:
    """Players' text must not be able to send commands to a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def caption_text(phrases: Phrases, caption: Line | Heard | Notice) -> str:
    if isinstance(caption, Heard):
        label = "heard_from" if caption.player else "heard"
        return printable(phrases.label(label, text=caption.text, player=caption.player))
    return printable(caption.text)


def turn_text(phrases: Phrases, view: View) -> tuple[str, int | None]:
    """Whose time it is and who comes next, with their key."""
    if key := view.floor.key:
        text = phrases.label("floor", player=view.name(key))
        if waiting := ", ".join(map(view.name, view.floor.waiting)):
            text += " · " + phrases.label("next_up", players=waiting)
        return text, key
    if (key := view.barred.head_start) and view.may_press:
        label = "head_start" if view.barred.seconds else "own_turn"
        return phrases.label(label, player=view.name(key), seconds=view.barred.seconds), key
    return view.offered.question, None


def tally_text(phrases: Phrases, vote: Voting) -> str:
    ballots = list(vote.ballots.values())
    return phrases.label("tally", ayes=ballots.count(True), noes=ballots.count(False))


def seat_text(phrases: Phrases, seat: Standing) -> str:
    player = phrases.label("seat_called", player=seat.player, called=seat.called) if seat.called else seat.player
    return printable(phrases.label("seat", player=player, key=seat.key, score=seat.score))
