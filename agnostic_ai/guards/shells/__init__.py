"""Reads a command line of any shell into the simple commands that it would run. Nothing is run."""
