"""Takes over what the Go program wrote, and hooks that are already in place."""
