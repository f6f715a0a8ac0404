"""One file for each command. Its `run(args)` returns the exit status, or nothing for success."""
