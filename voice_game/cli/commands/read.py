"""`voice-game read`: read any list aloud, at an exact pace."""

from argparse import Namespace

from voice_game.audio.clock import BLOCK, Samples, frames
from voice_game.audio.recordings import write_recording
from voice_game.basics.errors import Problem
from voice_game.cli.wiring.equipment import Equipment
from voice_game.cli.wiring.words import account_of, complain, open_language
from voice_game.host.dialogue.phrases import Phrases
from voice_game.lists.word_list import read_word_list
from voice_game.speaking.reading import check_list, lay_out
from voice_game.words.entries import Entry, Form, parse_entry

SAFE_LATENCY = 0.25  # seconds: nobody is waiting for a reply, so use a long buffer that will not drop out
MARGIN = frames(0.5)  # of silence before and after, while the device's buffers fill and empty


def run(args: Namespace) -> None:
    phrases = Phrases(open_language(args.lang))
    entries = [_entry(word) for word in args.words if word.strip()]
    if args.file:
        listed = read_word_list(args.file, phrases.language.code)
        complain(*map(phrases.notice, listed.complaints), *account_of(phrases, listed))
        entries = [*listed.entries, *entries]
    words = list(map(phrases.pronouncer.aloud, phrases.pronouncer.own_list(entries)))
    pace = 1.0 if args.pace is None else args.pace
    check_list(words, pace)
    with Equipment(args, phrases) as equipment:
        synthesiser = equipment.open_synthesiser(args.voice)
        equipment.print_notices()
        speed, markers = equipment.delivery.speed, args.markers is None
        reading = lay_out(synthesiser, words, pace, speed=speed, markers=markers, bare=args.bare)
        if args.wav:
            write_recording(args.wav, reading.sound)
        else:
            _play(reading.sound, equipment)


def _entry(word: str) -> Entry:
    """An argument may say how it is spoken, as a line of a file does. Any other is read as it is."""
    try:
        return parse_entry(word) if "[" in word else Entry((Form(word),))
    except ValueError:
        return Entry((Form(word),))


def _play(sound: Samples, equipment: Equipment) -> None:
    stream = equipment.open_stream(latency=SAFE_LATENCY)
    if not stream.has_loudspeaker:
        raise stream.problem or Problem(equipment.shortfalls.notices[-1])  # the latest notice says how to get one
    equipment.print_notices()
    for _ in range(MARGIN // BLOCK):
        stream.read()  # each read waits for one block of time
    stream.play(sound)
    for _ in range((len(sound) + stream.latency + MARGIN) // BLOCK):
        stream.read()
    if stream.dropouts or stream.stalled:
        raise Problem("The sound broke up during the reading, so its pace was not exact: read another list.")
