"""Each language's words and phrases, as plain text."""
