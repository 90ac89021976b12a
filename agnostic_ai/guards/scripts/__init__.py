"""Reads the scripts that a command starts: files, a package's scripts and make's recipes."""
