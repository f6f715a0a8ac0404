"""Every command and flag. With docs/commands.md, this is the public surface."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn, TypeVar, cast, get_args

from voice_game.basics.errors import WrongFlag
from voice_game.games.settings import LONGEST_HEAD_START, MOST_ROUNDS, PRESETS, SeatLevel
from voice_game.games.state import MOST_SEATS
from voice_game.games.texto_deck import FULL_DECK, Difficulty
from voice_game.host.catalogue import GAMES
from voice_game.host.game import Game

DIFFICULTIES = get_args(Difficulty)

N = TypeVar("N", int, float)


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, where argparse would print the whole usage."""
        about = re.search(r"(?<![\w-])--[\w-]+|(?<=arguments: )\S+|(?<=choice: )\S+|(?<=required: ).+", message)
        choices = re.search(r"choose from ([^)]+)", message)
        sentence, flag = f"{self.prog}: {message} (see --help).", about[0] if about else self.prog
        if not choices:
            raise WrongFlag(sentence, "wrong_flag", flag=flag)
        raise WrongFlag(sentence, "wrong_value", flag=flag, choices=choices[1].replace(" to ", " … "))


def _between(least: N, most: N) -> Callable[[str], N]:
    def checked(text: str) -> N:
        value = type(least)(text)
        if not least <= value <= most:
            raise ArgumentTypeError(f"choose from {least:g} to {most:g}")
        return value

    return checked


def _commas(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(",") if item.strip()]


def _names(text: str) -> tuple[str, ...]:
    return tuple(_commas(text))


def _levels(text: str) -> tuple[SeatLevel, ...]:
    pairs = [item.rpartition("=") for item in _commas(text)]
    if not all(player.strip() and level.strip().lower() in DIFFICULTIES for player, _, level in pairs):
        raise ArgumentTypeError(f"write NAME=LEVEL, and choose from {', '.join(DIFFICULTIES)}")
    return tuple(SeatLevel(player.strip(), cast(Difficulty, level.strip().lower())) for player, _, level in pairs)


Flag = tuple[str, dict[str, Any]]  # its spelling, and the keywords for `add_argument`


def flag(name: str, help: str | None = None, **more: Any) -> Flag:
    return name, {"help": help, **more}


def switch(name: str, help: str, **more: Any) -> Flag:
    """A flag with no value. When absent it is None, not False, so that it does not overrule a preset."""
    return flag(name, help, **{"action": "store_const", "const": True, **more})


def number(name: str, least: N, most: N, help: str | None = None, metavar: str = "N", **more: Any) -> Flag:
    return flag(name, help, type=_between(least, most), metavar=metavar, **more)


INPUT = flag("--input", "part of a microphone's name, or default; it is remembered", metavar="NAME")
OUTPUT = flag("--output", "part of a loudspeaker's name, or default; it is remembered", metavar="NAME")
VOICE = flag("--voice", "natural needs the Piper extra", choices=["system", "natural"], default="system")
WAV = flag("--wav", "write the sound to a file instead of playing it", type=Path, metavar="FILE")
PAGE = [
    switch("--screen", "show the game in a browser, for a laptop or television"),
    number("--port", 0, 65535, "--screen, on this port (default 8642; 0 is any)"),
]
DEVICES = [
    INPUT,
    OUTPUT,
    *PAGE,
    switch("--plain", "whole lines and no redrawing, for a screen reader"),
    VOICE,
    number("--mics", 1, MOST_SEATS, "a microphone for each of N players", default=1),
    flag("--record", "keep each Texto turn's sound, to report a bad ruling", type=Path, metavar="DIR"),
]
TABLE = [
    flag("--players", "skip the question of names", type=_commas, default=[], metavar="Ana,Ben"),
    switch("--quick", "take no voices: the host asks who said it"),
    switch("--together", "one team with one score, and no enrolment"),
    number("--teams", 2, MOST_SEATS, "so many teams, which take turns and give no voices", default=0),
    flag("--rival", "the computer takes a seat", choices=DIFFICULTIES),
    flag("--seed", "the same seed gives the same deal", type=int),
    flag("--preset", "may be given more than once", action="append", choices=PRESETS, default=[]),
    flag("--difficulty", choices=DIFFICULTIES),
    number("--patience", 0.0, 10.0, "stretch the timers; 0 turns them off", "TIMES"),
]
OPTIONS = {  # keyed by the field of Settings that each one sets; a game's command takes those in its `Game.options`
    "cards": number("--cards", 2, FULL_DECK, "the deck's size; the last card is not played"),
    "categories": flag("--categories", "category names, or word files of your own", type=_commas, metavar="A,B"),
    "repeats": flag("--repeats", choices=["refused", "challenged", "allowed"]),
    "head_start": flag("--head-start", "only this player's answers count at first", metavar="NAME"),
    "head_start_seconds": number("--head-start-seconds", 1.0, float(LONGEST_HEAD_START), metavar="SECONDS"),
    "own_cards": switch("--own-cards", "flip and call the printed cards yourselves"),
    "turns": switch("--turns", "each card is first one seat's own"),
    "levels": flag("--levels", "each seat's own, with --turns", type=_levels, metavar="Ana=easy,Ben=hard"),
    "own_picto_cards": switch("--own-cards", "read the printed cards yourselves", dest="own_picto_cards"),
    "from_memory": flag("--memory-for", "tell them their boxes first", type=_names, dest="from_memory", metavar="Ana"),
    "classic": flag("--mode", "in classic, the reader sits out", choices=["everyone", "classic"]),
    "rounds": number("--rounds", 1, MOST_ROUNDS, "default: one for each player"),
    "pace": flag("--pace", "for each word (default 1)", type=float, metavar="SECONDS"),
    "own_list": flag("--file", "a saved list of words", type=Path),
    "markers": switch("--no-markers", "no tick after every five words", dest="markers", const=False),
}


def build() -> tuple[ArgumentParser, dict[str, ArgumentParser]]:
    """The program's parser, and each command's."""
    about = "Hosts Texto and Picto Rush by voice. With no command, it asks which."
    parser = Parser(prog="voice-game", description=about)
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('voice-game')}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *flags: Flag, games: Sequence[Game] = (), module: str = "") -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(command=name, module=module or name)
        for spelling, how in (flag("--lang", "the language (default: the system's, else en)"), *flags):
            added.add_argument(spelling, **how)
        spelt = set()  # where two games share a flag, it is the first one's
        for game in games:
            group = added.add_argument_group(game.title)
            for spelling, how in (OPTIONS[option] for option in game.options if option in OPTIONS):
                if spelling not in spelt:
                    group.add_argument(spelling, **how)
                spelt.add(spelling)
        return added

    command("play", "ask what to play (the default)", *TABLE, *DEVICES, games=list(GAMES.values()))
    for game in GAMES.values():
        command(game.name, f"play {game.title}", *TABLE, *DEVICES, games=[game], module="play")
    command("resume", "go on with the latest unfinished game", *DEVICES, module="play")

    demo = command("demo", "a short game between synthetic voices", OUTPUT, *PAGE, WAV)
    demo.add_argument("game", nargs="?", choices=["texto", "picto"], default="texto")  # those that its players know

    reading = (OPTIONS[option] for option in ("pace", "own_list", "markers"))
    read = command("read", "read a list aloud on the audio clock", OUTPUT, *reading, WAV, VOICE)
    read.add_argument("words", nargs="*", metavar="WORD")
    read.add_argument("--bare", action="store_true", help="only the words: no count-in, markers or closing chime")

    grids = command("grids", "write Picto Rush grids to print")
    grids.add_argument("pdf", type=Path, metavar="FILE.pdf")
    grids.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    grids.add_argument("--large-print", action="store_true", help="ten large boxes a page")
    grids.add_argument("--copies", type=_between(1, 100), default=1, metavar="N")

    check = command("check", "the verdict on a written answer")
    check.add_argument("call", nargs="*", metavar="CATEGORY LETTER ANSWER")
    check.add_argument("--batch", type=Path, metavar="FILE", help="tab-separated lines of the same; prints JSON")

    understand = command("understand", "what the host makes of a line or a recording")
    understand.add_argument("said", nargs="*", metavar="MOMENT TEXT")
    understand.add_argument("--batch", type=Path, metavar="FILE", help="tab-separated lines of the same; prints JSON")

    words = command("words", "list, add or remove the table's own words")
    words.add_argument("action", nargs="?", choices=["list", "add", "remove"], default="list")
    words.add_argument("category", nargs="?")
    words.add_argument("entry", nargs="*", help="words with commas between, or a line of a word file in quotes")

    referee = command("referee", "rule on recorded turns")
    referee.add_argument("cases", type=Path, metavar="CASES.jsonl")
    referee.add_argument("--why", action="store_true", help="also list the speech that was passed over, and why")

    command("history", "past games and records")
    command("forget", "delete what is kept about a player, or about everyone").add_argument("name", nargs="?")
    command("doctor", "check the models, the voice, the devices and the room", INPUT, OUTPUT)
    command("models", "fetch the speech models, and say where they are")
    return parser, dict(commands.choices)


def parse(argv: list[str]) -> Namespace:
    no_command = not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version"))
    parser, commands = build()
    command, *rest = ["play", *argv] if no_command else argv
    if command not in commands or "--" in rest:
        return parser.parse_args([command, *rest])
    return commands[command].parse_intermixed_args(rest)  # so that a flag may stand between the words
