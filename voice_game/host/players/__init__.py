"""Joining: names, voices and seats."""
