"""`voice-game`, `texto`, `picto` and `resume`: wires the devices, the models and the screens to an evening."""

import secrets
from argparse import Namespace

from voice_game.basics.errors import Complaint, Problem
from voice_game.cli.wiring.equipment import Equipment
from voice_game.cli.wiring.models import fetch_hearing, load_hearing
from voice_game.cli.wiring.past import read_past
from voice_game.cli.wiring.screens import open_screens
from voice_game.cli.wiring.settings import category_files, check_names, chosen_settings
from voice_game.cli.wiring.words import account_of, accounts, complain, lexicon_with, open_language, read_own_lists
from voice_game.events import Line
from voice_game.host.catalogue import GAMES, START_STATES
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.host.players.seats import Seats
from voice_game.lists.word_list import read_word_list
from voice_game.referee.recorder import Recorder
from voice_game.storage.journal import Journal, claim_unfinished, journal_paths, read_journals
from voice_game.words.lexicon import Lexicon


def run(args: Namespace) -> None:
    flags = vars(args)  # for those that only some of these commands have
    unreadable: list[Complaint] = []
    journal = _unfinished(args, unreadable)
    language = open_language(journal.heading.lang if journal and args.command == "resume" else args.lang)
    phrases = Phrases(language)
    phrases.first_wording = 7 * len(journal_paths())  # so that no evening begins as the last one did
    files = category_files(language, journal.settings.category_files if journal else (), flags.get("categories"))
    own_list = read_word_list(args.file, language.code) if flags.get("file") else None
    taken = [*map(phrases.notice, own_list.complaints), *account_of(phrases, own_list)] if own_list else []
    settings = chosen_settings(args, language, files, own_list)
    lists, left_out = read_own_lists(language, files)
    taken += accounts(phrases, lists, settings.categories)
    names, quick = check_names(flags.get("players", [])), bool(flags.get("quick"))
    past = None if names or args.command == "resume" else read_past(unreadable)
    with Equipment(args, phrases) as equipment:
        synthesiser, shortfalls = equipment.open_synthesiser(args.voice), equipment.shortfalls
        synthesiser.warm_up()
        has_a_model = fetch_hearing(language.code, shortfalls, voices=not quick)
        stream = equipment.open_stream(args.mics if has_a_model else 0)
        room = Room(stream, phrases, synthesiser, delivery=equipment.delivery)
        if recorder := args.record and Recorder(args.record):
            room.keep_tape()
            shortfalls.warnings.append("recording")
        open_screens(args, room, equipment)

        def load_while_greeting() -> tuple[Lexicon, list[Complaint]]:
            if stream.has_microphone:
                room.listen_with(*load_hearing(language.code, shortfalls, voices=not quick))
            for notice in dict.fromkeys(map(phrases.notice, [*unreadable, *shortfalls.notices, *taken])):
                room.notify(notice)
            return lexicon_with(language, lists, left_out)

        is_seeded = flags.get("seed") is not None
        seed = args.seed if is_seeded else secrets.randbelow(2**31)
        seats = Seats(microphones=args.mics, quick=quick)
        keeper = Keeper(
            room, load_while_greeting, settings, seats, seed, journal, shortfalls.warnings, is_seeded=is_seeded
        )
        game = args.command if args.command in GAMES else None
        evening = Evening(game, names, offer_to_resume=args.command == "play", teams=flags.get("teams", 0), past=past)
        try:
            Driver(keeper, recorder).host(evening.talk())
        except KeyboardInterrupt:
            goodbye = "goodbye_saved" if keeper.has_saved_game else "goodbye"
            room.show(Line(goodbye, phrases.text(goodbye)))  # it stays on the page
            equipment.close()  # first, or the full-screen terminal would wipe the message as it closes
            if keeper.has_saved_game:
                complain(phrases.label("how_to_resume"))
            if keeper.has_saved_voices:
                complain(phrases.text("voices_kept"))
            raise


def _unfinished(args: Namespace, unreadable: list[Complaint]) -> Journal | None:
    """`resume` takes the latest unfinished game. A start with no command offers it only if no game came after it."""
    journals = read_journals(START_STATES, unreadable)
    if args.command == "resume":
        if journal := claim_unfinished(journals):
            return journal
        complain(*map(Phrases(open_language(args.lang)).notice, unreadable))
        raise Problem(
            "There is no unfinished game to resume, other than any that is being played.", "nothing_to_resume"
        )
    has_a_table = args.command == "play" and (args.players or args.teams or args.together)
    if args.command != "play" or has_a_table or not (latest := next(journals, None)):
        return None
    return claim_unfinished([latest]) if latest.heading.lang == open_language(args.lang).code else None
