"""Compares what should be on disk with what is, and makes the changes."""
