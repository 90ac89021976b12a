"""The vault: linked Markdown pages that are searched or pointed to, and never loaded whole."""
