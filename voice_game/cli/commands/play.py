"""`voice-game`, `texto`, `picto` and `resume`: wires the devices, the models and the screens to an evening."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import Any

from voice_game.basics.errors import Problem
from voice_game.cli.wiring.devices import chosen_delivery, open_stream
from voice_game.cli.wiring.models import open_hearing
from voice_game.cli.wiring.screens import open_screens
from voice_game.cli.wiring.settings import category_files, check_names, chosen_settings
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.cli.wiring.voice import open_synthesiser
from voice_game.cli.wiring.words import complain, open_language, read_lexicon
from voice_game.hearing.ear import Ear
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.room import Room
from voice_game.host.seating import Seating
from voice_game.host.table import Table
from voice_game.referee.recorder import Recorder
from voice_game.storage.journal import Journal, claim_unfinished, read_journals
from voice_game.words.language import Language
from voice_game.words.lexicon import Lexicon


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
        room = Room(stream, Ear(recogniser, voices) if recogniser else None, synthesiser)
        room.delivery = delivery
        words = _lazy_lexicon(language, files, room, short)
        table = Table(room, phrases, Seating(voices, args.mics), recogniser, words, settings, quick)
        if args.record:
            table.recorder = Recorder(args.record)
            room.keep_tape()
            short.warnings.append("recording")
        stack.enter_context(open_screens(args, table))
        for notice in dict.fromkeys(short.notices):
            room.notify(notice)
        seed = secrets.randbelow(2**31) if vars(args).get("seed") is None else args.seed
        game = args.command if args.command in ("texto", "picto") else None
        evening = Evening(table, seed, game, names, journal, args.command == "play", short.warnings)
        try:
            evening.run()
        except KeyboardInterrupt:
            stack.close()
            if evening.has_saved_game:
                print(phrases.label("how_to_resume"), file=sys.stderr)
            raise
    return 0


def _unfinished(args: Namespace, short: Shortfalls) -> Journal[Any] | None:
    """`resume` takes the latest unfinished game. A bare start offers it only if no game came after it."""
    if args.command == "resume":
        if journal := claim_unfinished(read_journals(short.notices)):
            return journal
        complain(short.notices)
        raise Problem("There is no unfinished game to resume, other than any that is being played.")
    if args.command != "play" or args.players:
        return None
    latest = next(read_journals(short.notices), None)
    in_language = latest and latest.heading.lang == open_language(args.lang).code
    return claim_unfinished(iter([latest])) if latest and in_language else None


def _lazy_lexicon(language: Language, files: dict[str, Path], room: Room, short: Shortfalls) -> Callable[[], Lexicon]:
    @cache
    def words() -> Lexicon:
        lexicon, complaints = read_lexicon(language, files)
        short.warnings += ["lines_left_out"] * bool(complaints)
        for complaint in complaints:
            room.notify(complaint)
        return lexicon

    return words
