"""`voice-game grids`: drawing grids to print."""

from argparse import Namespace

from voice_game.cli.wiring.words import open_language
from voice_game.host.dialogue.phrases import Phrases
from voice_game.screens.grids import write_grids


def run(args: Namespace) -> None:
    write_grids(args.pdf, Phrases(open_language(args.lang)), args.paper, args.copies, large=args.large_print)
    print(args.pdf)
