"""Text to checked clips; chimes; lists laid on the clock."""
