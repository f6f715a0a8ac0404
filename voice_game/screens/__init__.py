"""Screens show events and send presses. No rule lives here."""
