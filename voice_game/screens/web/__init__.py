"""The big screen: a page for the laptop or the television."""
