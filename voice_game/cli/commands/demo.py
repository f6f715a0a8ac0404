"""`voice-game demo`: synthetic players in a simulated room, heard and judged by the real host."""

import sys
from argparse import Namespace
from functools import partial

import numpy as np

from voice_game.audio.recordings import WAV, write_recording
from voice_game.audio.twin import Twin
from voice_game.basics.files import check_target
from voice_game.bots.puppets import Puppets
from voice_game.bots.stacked import stacked
from voice_game.cli.wiring.equipment import Equipment
from voice_game.cli.wiring.models import open_hearing
from voice_game.cli.wiring.screens import open_page, wants_page
from voice_game.cli.wiring.words import open_language
from voice_game.games.settings import Settings
from voice_game.games.texto import Call
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.screens.lines import Lines
from voice_game.words.folding import initial
from voice_game.words.lexicon import load_lexicon

TEXTO_PATIENCE = 0.3  # shortens the timers: nobody wants to watch thirty seconds of silence


def run(args: Namespace) -> None:
    language = open_language(args.lang)
    phrases, script = Phrases(language), language.table("demo")
    with Equipment(args, phrases) as equipment:
        if args.wav:
            check_target(args.wav, *WAV)  # now, rather than after the game
        synthesiser, shortfalls = equipment.open_synthesiser(), equipment.shortfalls
        speaks = shortfalls.attempt(lambda: len(synthesiser.clip(script["players"][0])), "mute")
        recogniser, voices = open_hearing(language.code, shortfalls, voices=True) if speaks else (None, None)
        equipment.print_notices()
        twin = Twin(taping=bool(args.wav))
        room = Room(twin, phrases, synthesiser if speaks else None, recogniser, voices)
        room.screens += [Lines(phrases, sys.stdout), Puppets(room, twin, synthesiser)]
        calls = [Call(script["category"], initial(word)) for word in script["answers"]]
        patience = TEXTO_PATIENCE if args.game == "texto" else 1
        settings = Settings(cards=len(calls) + 1, patience=patience, own_list=tuple(script["picto_list"]))
        warnings = ["demo_typed" if warning == "no_recogniser" else warning for warning in shortfalls.warnings]
        words = partial(load_lexicon, language)
        keeper = Keeper(room, words, settings, warnings=warnings, stores=False, games=stacked(calls))
        if wants_page(args):
            open_page(args, room, equipment, wait=True)
        if wants_page(args) or not args.wav:
            stream = equipment.open_stream()
            equipment.print_notices()
            if stream.has_loudspeaker or wants_page(args):  # even a silent stream slows the game to real time
                twin.relay_to(stream)
        Driver(keeper).host(Evening(args.game, list(script["players"]), one_game=True).talk())
    if args.wav:
        write_recording(args.wav, np.concatenate(twin.tape))
