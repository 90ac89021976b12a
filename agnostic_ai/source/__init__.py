"""Reads the manifest and the specs into a frozen Project."""
