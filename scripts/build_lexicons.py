#!/usr/bin/env python3
"""Build lexicons/LANG/*.txt from open data and the model-written files in scripts/lexicons/LANG.

apt install wordnet-base espeak-ng
pip install -e . -r scripts/lexicons/requirements.txt
python scripts/build_lexicons.py [--lang LANG] [CATEGORY | talk | homophones | obscene]...
"""

from lexicons.cli import main

if __name__ == "__main__":
    main()
