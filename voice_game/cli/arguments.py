"""Every command and flag. With docs/commands.md, this is the public surface."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn, TypeVar

from voice_game.games.seats import MOST_SEATS
from voice_game.games.texto_deck import FULL_DECK
from voice_game.host.settings import MOST_ROUNDS, PRESETS

N = TypeVar("N", int, float)


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help).\n")


def _between(least: N, most: N) -> Callable[[str], N]:
    def number(text: str) -> N:
        value = type(least)(text)
        if not least <= value <= most:
            raise ArgumentTypeError(f"choose from {least:g} to {most:g}")
        return value

    return number


def _commas(text: str) -> list[str]:
    return [" ".join(item.split()) for item in text.split(",") if item.strip()]


def _add_page(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the big screen")
    group.add_argument("--screen", action="store_true", help="show the game in a browser, for a laptop or television")
    group.add_argument(
        "--port", type=_between(0, 65535), metavar="N", help="--screen, on this port (default 8642; 0 is any)"
    )


def _add_input(parser: ArgumentParser) -> None:
    parser.add_argument("--input", metavar="NAME", help="part of a microphone's name, or default; it is remembered")


def _add_output(parser: ArgumentParser) -> None:
    parser.add_argument("--output", metavar="NAME", help="part of a loudspeaker's name, or default; it is remembered")


def _add_devices(parser: ArgumentParser) -> None:
    _add_input(parser)
    _add_output(parser)
    _add_page(parser)
    group = parser.add_argument_group("sound and screen")
    group.add_argument("--plain", action="store_true", help="whole lines and no redrawing, for a screen reader")
    group.add_argument("--voice", choices=["system", "natural"], default="system", help="natural needs the Piper extra")
    group.add_argument(
        "--mics", type=_between(1, MOST_SEATS), default=1, metavar="N", help="a microphone for each of N players"
    )
    group.add_argument(
        "--record", type=Path, metavar="DIR", help="keep each Texto turn's sound, to report a bad ruling"
    )


def _add_table(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the table")
    group.add_argument("--players", type=_commas, default=[], metavar="Ana,Ben", help="skip the question of names")
    group.add_argument("--quick", action="store_true", help="take no voices: the host asks who said it")
    group.add_argument("--seed", type=int, help="the same seed gives the same deal")
    group.add_argument("--preset", action="append", choices=PRESETS, default=[], help="may be given more than once")
    group.add_argument("--difficulty", choices=["easy", "normal", "hard"])
    group.add_argument(
        "--patience", type=_between(0.0, 10.0), metavar="TIMES", help="stretch the timers; 0 turns them off"
    )


def _add_texto(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("Texto")
    group.add_argument(
        "--cards", type=_between(2, FULL_DECK), metavar="N", help="the deck's size; the last card is not played"
    )
    group.add_argument("--categories", type=_commas, metavar="A,B", help="category names, or word files of your own")
    group.add_argument("--repeats", choices=["refused", "challenged", "allowed"])
    group.add_argument("--head-start", metavar="NAME", help="only this player's answers count at first")
    group.add_argument("--head-start-seconds", type=_between(1.0, 10.0), metavar="SECONDS")
    group.add_argument(
        "--own-cards", action="store_const", const=True, help="flip and call the printed cards yourselves"
    )


def _add_reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the reading")
    group.add_argument("--pace", type=float, metavar="SECONDS", help="for each word (default 1)")
    group.add_argument("--file", type=Path, help="a saved list, one word a line")
    group.add_argument(
        "--no-markers", dest="markers", action="store_const", const=False, help="no tick after every five words"
    )


def _add_picto(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("Picto Rush")
    group.add_argument("--mode", choices=["everyone", "classic"], help="in classic, the reader sits out")
    group.add_argument("--rounds", type=_between(1, MOST_ROUNDS), metavar="N", help="default: one for each player")
    _add_reading(parser)


def build() -> ArgumentParser:
    parser = Parser(
        prog="voice-game", description="Hosts Texto and Picto Rush by voice. With no command, it asks which."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('voice-game')}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, module: str, summary: str, *adders: Callable[[ArgumentParser], None]) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(module=module)
        added.add_argument("--lang", help="the language (default: the system's, else en)")
        for add in adders:
            add(added)
        return added

    command("play", "play", "ask what to play (the default)", _add_table, _add_texto, _add_picto, _add_devices)
    command("texto", "play", "play Texto", _add_table, _add_texto, _add_devices)
    command("picto", "play", "play Picto Rush", _add_table, _add_picto, _add_devices)
    command("resume", "play", "go on with the latest unfinished game", _add_devices)

    demo = command("demo", "demo", "a short game between synthetic voices", _add_output, _add_page)
    demo.add_argument("game", nargs="?", choices=["texto", "picto"], default="texto")
    demo.add_argument("--wav", type=Path, metavar="FILE", help="write the sound to a file instead of playing it")

    read = command("read", "read", "read a list aloud on the audio clock", _add_output, _add_reading)
    read.add_argument("words", nargs="*", metavar="WORD")
    read.add_argument("--wav", type=Path, metavar="FILE", help="write the sound to a file instead of playing it")
    read.add_argument("--bare", action="store_true", help="only the words: no count-in, markers or closing chime")
    read.add_argument("--voice", choices=["system", "natural"], default="system", help="natural needs the Piper extra")

    grids = command("grids", "grids", "write Picto Rush grids to print")
    grids.add_argument("pdf", type=Path, metavar="FILE.pdf")
    grids.add_argument("--paper", type=str.lower, choices=["a4", "letter"], default="a4")
    grids.add_argument("--large-print", action="store_true", help="ten large boxes a page")
    grids.add_argument("--copies", type=_between(1, 100), default=1, metavar="N")

    check = command("check", "check", "the verdict on a written answer")
    check.add_argument("call", nargs="*", metavar="CATEGORY LETTER ANSWER")
    check.add_argument("--batch", type=Path, metavar="FILE", help="tab-separated lines of the same; prints JSON")

    words = command("words", "words", "list, add or remove the table's own words")
    words.add_argument("action", nargs="?", choices=["list", "add", "remove"], default="list")
    words.add_argument("category", nargs="?")
    words.add_argument("entry", nargs="*", help="a word, or a line of a word file in quotes")

    referee = command("referee", "referee", "rule on recorded turns")
    referee.add_argument("cases", type=Path, metavar="CASES.jsonl")
    referee.add_argument("--why", action="store_true", help="also list the speech that was passed over, and why")

    command("history", "history", "past games and records")
    command("forget", "forget", "delete what is kept about a player, or about everyone").add_argument("name", nargs="?")
    command("doctor", "doctor", "check the models, the voice, the devices and the room", _add_input, _add_output)
    command("models", "models", "fetch the speech models, and say where they are")
    return parser


def parse(argv: list[str]) -> Namespace:
    bare = not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version"))
    return build().parse_args(["play", *argv] if bare else argv)
