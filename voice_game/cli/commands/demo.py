"""`voice-game demo`: synthetic players in a simulated room, before the real hearing, referee and host."""

import sys
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial

import numpy as np

from voice_game.audio.clock import BLOCK, silence
from voice_game.audio.recordings import write_recording
from voice_game.audio.twin import Twin
from voice_game.bots.puppets import Puppets
from voice_game.bots.stacked import stacked
from voice_game.cli.wiring.devices import chosen_delivery, open_stream
from voice_game.cli.wiring.models import open_hearing
from voice_game.cli.wiring.screens import open_page, wants_page
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.cli.wiring.words import complain, open_language
from voice_game.games.settings import Settings
from voice_game.games.texto import Call
from voice_game.hearing.voices import Voices
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.screens.lines import Lines
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.folding import initial
from voice_game.words.lexicon import load_lexicon

PATIENCE = 0.3  # a short timeout: nobody wants to watch thirty seconds of silence


def run(args: Namespace) -> int:
    language, short = open_language(args.lang), Shortfalls()
    phrases, script = Phrases(language), language.table("demo")
    delivery = chosen_delivery(args, phrases, short)
    if args.wav:
        write_recording(args.wav, silence(BLOCK))  # find out now whether it can be written
    with ExitStack() as stack:
        synthesiser = stack.enter_context(closing(Synthesiser(phrases.voice_tags)))
        speaks = short.attempt(lambda: len(synthesiser.clip(script["players"][0])), "mute")
        recogniser, voices = (
            open_hearing(language.code, short, voices=True, warning="demo_typed") if speaks else (None, Voices(None))
        )
        complain([phrases.notice(notice) for notice in short.notices])
        twin = Twin(taping=bool(args.wav))
        room = Room(twin, phrases, synthesiser if speaks else None, recogniser, voices)
        room.screens += [Lines(phrases, sys.stdout), Puppets(room, twin, synthesiser)]
        calls = [Call(script["category"], initial(word)) for word in script["answers"]]
        patience = PATIENCE if args.game == "texto" else 1
        settings = Settings(cards=len(calls) + 1, patience=patience, own_list=tuple(script["picto_list"]))
        words, games = partial(load_lexicon, language), stacked(calls)
        keeper = Keeper(room, words, settings, warnings=short.warnings, stores=False, games=games)
        stack.enter_context(open_page(args, room, wait=True))
        if wants_page(args) or not args.wav:
            lacks = Shortfalls()
            relay = stack.enter_context(closing(open_stream(delivery, phrases, lacks)))
            complain(lacks.notices)
            if relay.has_loudspeaker or wants_page(args):  # with no loudspeaker it still keeps real time
                twin.relay_to(relay)
        Driver(keeper).host(Evening(args.game, list(script["players"]), one_game=True).talk())
    if args.wav:
        write_recording(args.wav, np.concatenate(twin.tape))
    return 0
