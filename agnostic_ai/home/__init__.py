"""The home as a git repository that carries the user's memory between machines. See docs/home.md."""
