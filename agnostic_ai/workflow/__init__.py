"""The gate before code edits, and the tests that run after them."""
