"""Specs shared between repositories: pinned in a committed lock, and copied to an untracked folder."""
