"""YAML: a reader with line numbers, a writer, and edits that keep the rest of a file."""
