"""What is remembered. Plain Markdown is the truth; any database is a cache."""
