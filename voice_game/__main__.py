import sys

from voice_game.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
