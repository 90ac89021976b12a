"""The reasons to stop a command: what it would lose, show or change."""
