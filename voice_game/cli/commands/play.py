"""`voice-game`, `texto`, `picto` and `resume`: wires the devices, the models and the screens to an evening."""

import secrets
import sys
from argparse import Namespace
from contextlib import ExitStack, closing
from functools import partial

from voice_game.basics.errors import Problem
from voice_game.cli.wiring.devices import chosen_delivery, open_stream
from voice_game.cli.wiring.models import open_hearing
from voice_game.cli.wiring.screens import open_screens
from voice_game.cli.wiring.settings import category_files, check_names, chosen_settings
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.cli.wiring.voice import open_synthesiser
from voice_game.cli.wiring.words import complain, open_language, read_lexicon
from voice_game.host.catalogue import GAMES, RULES
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.host.players.seats import Seats
from voice_game.referee.recorder import Recorder
from voice_game.storage.journal import Journal, claim_unfinished, read_journals


def run(args: Namespace) -> int:
    short = Shortfalls()
    journal = _unfinished(args, short)
    language = open_language(journal.heading.lang if journal and args.command == "resume" else args.lang)
    phrases = Phrases(language)
    files = category_files(language, journal.settings.category_files if journal else (), vars(args).get("categories"))
    settings = chosen_settings(args, language, files)
    names = check_names(vars(args).get("players", []))
    quick = bool(vars(args).get("quick"))
    delivery = chosen_delivery(args, phrases, short)
    with ExitStack() as stack:
        synthesiser = stack.enter_context(closing(open_synthesiser(phrases, args.voice, short.notices)))
        synthesiser.warm_up()
        recogniser, voices = open_hearing(language.code, short, voices=not quick)
        stream = stack.enter_context(closing(open_stream(delivery, phrases, short, args.mics if recogniser else 0)))
        room = Room(stream, phrases, synthesiser, recogniser, voices, delivery)
        recorder = args.record and Recorder(args.record)
        if recorder:
            room.keep_tape()
            short.warnings.append("recording")
        stack.enter_context(open_screens(args, room))
        for notice in dict.fromkeys(short.notices):
            room.notify(notice)
        seed = secrets.randbelow(2**31) if vars(args).get("seed") is None else args.seed
        seats, words = Seats(microphones=args.mics, quick=quick), partial(read_lexicon, language, files)
        keeper = Keeper(room, words, settings, seats, seed, journal, short.warnings)
        game = args.command if args.command in GAMES else None
        try:
            Driver(keeper, recorder).host(Evening(game, names, offer_to_resume=args.command == "play").talk())
        except KeyboardInterrupt:
            stack.close()
            if keeper.has_saved_game:
                print(phrases.label("how_to_resume"), file=sys.stderr)
            raise
    return 0


def _unfinished(args: Namespace, short: Shortfalls) -> Journal | None:
    """`resume` takes the latest unfinished game. A bare start offers it only if no game came after it."""
    if args.command == "resume":
        if journal := claim_unfinished(read_journals(RULES, short.notices)):
            return journal
        complain(short.notices)
        raise Problem("There is no unfinished game to resume, other than any that is being played.")
    if args.command != "play" or args.players:
        return None
    latest = next(read_journals(RULES, short.notices), None)
    in_language = latest and latest.heading.lang == open_language(args.lang).code
    return claim_unfinished(iter([latest])) if latest and in_language else None
