"""Utterances and a call in, a ruling out."""
