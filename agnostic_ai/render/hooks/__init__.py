"""Hooks in each target's own events, commands and file layout."""
