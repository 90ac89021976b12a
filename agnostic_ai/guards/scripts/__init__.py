"""Reads the scripts that a command starts: files, a package's scripts, make's recipes and mise's tasks."""
