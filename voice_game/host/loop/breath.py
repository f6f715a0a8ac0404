"""A race cuts speech at every pause, so that answers are ruled on at once. Requests need the pieces put together."""

from voice_game.audio.clock import frames
from voice_game.hearing.edges import UNHURRIED_SILENCE
from voice_game.hearing.utterance import Utterance
from voice_game.host.loop.room import Room

LONGEST_REQUEST = frames(4.5)


class Breath:
    """The pieces that were no answer, and that follow one another with no real pause."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.pieces: list[Utterance] = []
        self._is_talk = False  # it has gone on too long to be a request

    def add(self, piece: Utterance) -> None:
        self.pieces.append(piece)
        if piece.end - self.pieces[0].start > LONGEST_REQUEST:
            self.pieces, self._is_talk = [piece], True

    def drop(self) -> None:
        self.pieces, self._is_talk = [], False

    def take_if_ended(self) -> list[Utterance]:
        if not self.pieces or not self._room.ear:
            return []
        pause_ends, since = self.pieces[-1].end + UNHURRIED_SILENCE, self._room.ear.speaking_since
        if self._room.now < pause_ends or (since is not None and since < pause_ends):
            return []
        pieces = [] if self._is_talk else self.pieces
        self.drop()
        return pieces
