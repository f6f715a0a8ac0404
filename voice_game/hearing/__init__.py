"""Samples in, utterances out: when, which words they might be, and whose voice."""
