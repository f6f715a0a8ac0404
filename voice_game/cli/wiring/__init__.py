"""Building the parts that the commands need."""
