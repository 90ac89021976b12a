"""Facts: a Markdown file each, with a line in the index that every session loads."""
