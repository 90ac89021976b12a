"""Keeps the memory true: checks, proposals and their review."""
