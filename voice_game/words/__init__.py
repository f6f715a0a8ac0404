"""Lexicons, folding, and the verdict on a written answer."""
