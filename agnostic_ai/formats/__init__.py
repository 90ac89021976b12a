"""Reading files as people save them, and edits that keep the rest of a file."""
