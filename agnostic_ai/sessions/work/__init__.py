"""The work state: where the latest session on a worktree stands, read from its own transcript."""
