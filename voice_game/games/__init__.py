"""The rules and the decks. No audio, clock, files or printing."""
