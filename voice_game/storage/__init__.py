"""All that is kept on the disk: games, voices, settings and house words."""
