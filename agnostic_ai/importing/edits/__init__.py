"""Takes hand edits of outputs back into the source, and merges versions of a text."""
