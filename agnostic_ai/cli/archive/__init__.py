"""Take in, read and prune past conversations. `memory search --in archive` searches them.

example:
  agnostic-ai archive import
"""

GROUP = "Memory and sessions"
