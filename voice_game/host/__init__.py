"""The conversation: joining, turns, votes and commands; the journal."""
