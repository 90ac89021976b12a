"""Keep a wiki of linked Markdown pages, for agents and for Obsidian.

example:
  agnostic-ai vault init
"""

GROUP = "Memory and sessions"
