"""Finds the ordinary mistakes in a source. A check speaks only when something is almost surely wrong."""
