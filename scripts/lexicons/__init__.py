"""The lexicon builder. Run it through scripts/build_lexicons.py."""
