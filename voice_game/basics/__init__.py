"""What every package may use: errors, files, and fetching and opening a model."""
