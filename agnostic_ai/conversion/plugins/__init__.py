"""Reads a published plugin, or a set of skills, as the specs of a pack. All of it happens in memory."""
