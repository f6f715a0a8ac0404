"""The `voice-game` command."""

import argparse
import importlib
import sys
from pathlib import Path

from voice_game.errors import Problem


def main() -> int:
    parser = argparse.ArgumentParser(prog="voice-game")
    commands = parser.add_subparsers(dest="module", required=True)
    check = commands.add_parser("check")
    check.add_argument("--lang", default="en")
    check.add_argument("--batch", type=Path)
    check.add_argument("call", nargs="*")
    referee = commands.add_parser("referee")
    referee.add_argument("cases", type=Path)
    args = parser.parse_args()
    try:
        return int(importlib.import_module(f"voice_game.cli.{args.module}").run(args))
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 1
