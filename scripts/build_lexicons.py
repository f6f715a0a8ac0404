#!/usr/bin/env python3
"""Build lexicons/en/*.txt from open data and the model-written files in scripts/lexicons/en.

pip install -r scripts/lexicons/requirements.txt; apt install wordnet-base espeak-ng
python scripts/build_lexicons.py [CATEGORY | talk | homophones | obscene]...
"""

import sys
from pathlib import Path

# The builder shares the game's parser, and has to run in a checkout where the game is not installed.
sys.path.insert(1, str(Path(__file__).resolve().parent.parent))

from lexicons.cli import main

if __name__ == "__main__":
    main()
