"""The manifest of the speech models."""
