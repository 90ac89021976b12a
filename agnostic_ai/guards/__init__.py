"""Judges a tool call before it runs: which files it reads, writes and deletes, and what else it would destroy."""
