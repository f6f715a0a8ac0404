"""`voice-game read`: any list, on the audio clock."""

from argparse import Namespace
from contextlib import closing

from voice_game.audio.clock import BLOCK, Samples, frames
from voice_game.audio.recordings import write_recording
from voice_game.basics.errors import Problem
from voice_game.cli.wiring.devices import chosen_delivery, open_stream
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.cli.wiring.voice import open_synthesiser
from voice_game.cli.wiring.words import complain, open_language, read_list
from voice_game.host.dialogue.phrases import Phrases
from voice_game.speaking.reading import check_list, lay_out
from voice_game.storage.delivery import Delivery

LATENCY = 0.25  # seconds: nobody is waiting on a reply, so be safe from dropouts
SETTLING = frames(0.5)  # before and after, for the device's buffers


def run(args: Namespace) -> int:
    phrases = Phrases(open_language(args.lang))
    words = [entry.name for entry in read_list(args.file)] if args.file else []
    words += [word for word in args.words if word.strip()]
    pace = 1.0 if args.pace is None else args.pace
    check_list(words, pace)
    short = Shortfalls()
    delivery = chosen_delivery(args, phrases, short)
    with closing(open_synthesiser(phrases, args.voice, short.notices)) as synthesiser:
        complain([phrases.notice(notice) for notice in short.notices])
        reading = lay_out(synthesiser, words, pace, markers=args.markers is None, bare=args.bare)
    if args.wav:
        write_recording(args.wav, reading.sound)
    else:
        _play(reading.sound, delivery, phrases)
    return 0


def _play(sound: Samples, delivery: Delivery, phrases: Phrases) -> None:
    short = Shortfalls()
    with closing(open_stream(delivery, phrases, short, latency=LATENCY)) as stream:
        if not stream.has_loudspeaker:
            raise Problem(short.notices[-1])
        complain(short.notices)
        for _ in range(SETTLING // BLOCK):
            stream.read()
        stream.play(sound)
        for _ in range((len(sound) + stream.latency + SETTLING) // BLOCK):
            stream.read()
        if not stream.played_whole():
            raise Problem("The sound broke up during the reading, so its pace was not exact: read another list.")
