"""Reads PowerShell into the simple commands that the rules know."""
