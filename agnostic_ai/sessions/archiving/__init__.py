"""The archive of conversations, and the memories that are suggested from it."""
