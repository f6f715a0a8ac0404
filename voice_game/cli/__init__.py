"""Arguments and wiring only."""
