"""A table's own word lists, as people type and save them."""
