"""Markdown: its prose and code, its frontmatter, and the block that sync manages."""
