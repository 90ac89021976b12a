"""What is on disk, and what earlier runs recorded about it."""
