"""Writes a project's or a pack's specs as a plugin that harnesses install themselves."""
