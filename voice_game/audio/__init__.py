"""The one stream and its frame clock, a twin backed by arrays, and echo cancelling."""
