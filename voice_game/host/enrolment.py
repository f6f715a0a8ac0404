"""Getting a new player's voice print: from a calm countdown and a shout, or from an earlier evening."""

from voice_game.audio.clock import frames
from voice_game.basics.errors import Complaint, Problem
from voice_game.events import Cleared, Enrolling, Offered, Press, Typed
from voice_game.hearing.prints import VoicePrint, voice_print
from voice_game.hearing.utterance import Utterance
from voice_game.host.asking import REPLY_TIME
from voice_game.host.commands import meaning_of
from voice_game.host.requests import Input, Listen, Say, Talk
from voice_game.host.table import Table
from voice_game.referee.choices import Meaning
from voice_game.storage.voices import load_prints, remembered_path

FULL_VOICE = frames(3)  # about what the warm-up gives
ENOUGH_VOICE = frames(1.5)  # with less, the host asks once more
LEAST_VOICE = frames(1.0)
LONGEST_ENROLMENT = frames(9)
BEFORE_SHOUT, AFTER_SHOUT = frames(2), frames(0.4)  # how long a silence ends the warm-up


def takes_voices(table: Table) -> bool:
    return bool(table.room.ear and not table.quick and table.seating.microphones == 1)


def remembered_voice(table: Table, player: str) -> list[VoicePrint] | None:
    try:
        if table.stores and takes_voices(table):
            prints = next(iter(load_prints(remembered_path(player)).values()), None)
            # One print that was made without CAM++ would keep the whole table from using it.
            return None if table.seating.voices.model and any("vector" not in each for each in prints or ()) else prints
    except Problem as problem:
        table.room.notify(Complaint(problem, "unreadable", remembered_path(player)))
    return None


def take_voice(table: Table, name: str, question: Say, *replies: str) -> Talk[VoicePrint | Meaning | None]:
    """A voice print, one of the `replies` (a key counts as the last of them), or None after silence."""
    choices = table.phrases.choices(*replies)
    warm_up = table.phrases.choices("counting", "shout")
    vocabulary, expected = table.vocabulary(choices | warm_up), {word for words in warm_up.phrases for word in words}
    last_word = table.language.tokens(table.phrases.wordings("shout")[0])[-1]
    spoken: list[Utterance] = []
    shown = 0.0  # of the voice that is wanted

    def understand(said: Input) -> Utterance | Meaning | None:
        if not spoken and ((meaning := meaning_of(said, choices)) or table.commands.given(said)):
            return meaning
        if isinstance(said, Press | Typed):
            return None if table.commands.given(said) else Meaning(replies[-1])
        return said if isinstance(said, Utterance) and is_the_player(said) else None

    def is_the_player(said: Utterance) -> bool:
        """Faint speech is the room's talk, unless it is a quiet player's countdown."""
        return said.peak >= table.seating.voices.levels.faint or not expected.isdisjoint(said.tokens)

    def length() -> int:
        return sum(utterance.end - utterance.start for utterance in spoken)

    def show_progress() -> None:
        nonlocal shown
        since = table.room.ear and table.room.ear.speaking_since
        done = round(min(1, (length() + (table.now - since if since else 0)) / FULL_VOICE), 1)
        if done > shown:
            table.room.show(Enrolling(name, shown := done))

    table.room.show(Offered(tuple(texts[0] for texts in choices.wordings.values())))
    table.room.show(Enrolling(name, 0))
    for asking in (question, table.say("more_voice")):
        yield asking
        until, end = table.after(REPLY_TIME), table.after(REPLY_TIME) + LONGEST_ENROLMENT
        while reply := (yield Listen(vocabulary, understand, min(until, end), each_block=show_progress)):
            if isinstance(reply, Meaning):
                table.room.show(Offered())
                table.room.show(Cleared())
                return reply
            spoken.append(reply)
            until = reply.end + (AFTER_SHOUT if last_word in reply.tokens else BEFORE_SHOUT)
        if length() >= ENOUGH_VOICE:
            break
    table.room.show(Offered())
    table.room.show(Cleared())
    return voice_print(table.seating.voices.model, spoken) if length() >= LEAST_VOICE else None


def warn_if_alike(table: Table, player: str) -> Talk[None]:
    seating = table.seating
    if seating.seats[player].voices and (other := seating.owner(seating.voices.sounds_like(player))):
        keys = {"key": seating.seats[player].key, "other_key": seating.seats[other].key}
        yield table.remark("voices_alike", wait=True, player=seating.name(player), other=seating.name(other), **keys)
