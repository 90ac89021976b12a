"""Keep, search and tend the memory that all harnesses share.

example:
  agnostic-ai memory add "Deploys go through the release branch"
"""

GROUP = "Memory and sessions"
SUBGROUPS = {
    "Every day": ("add", "search", "show", "list", "related", "update", "forget", "restore", "pin", "unpin"),
    "Roles": ("note", "store", "supersede"),
    "The vault": ("promote", "demote"),
    "Upkeep": ("review", "lint", "health", "consolidate", "verify", "index"),
    "Set-up and other tools": ("import", "suggest", "semantic", "path"),
}
