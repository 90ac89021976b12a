"""Errors, files, processes, git and the workspace: what every other layer stands on."""
