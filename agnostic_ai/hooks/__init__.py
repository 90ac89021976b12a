"""`agnostic-ai hook NAME`. It runs on every prompt and tool call, so it imports next to nothing."""
