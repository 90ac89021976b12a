"""Keep, search and tend the memory that all harnesses share.

example:
  agnostic-ai memory add "Deploys go through the release branch"
"""

GROUP = "Memory and sessions"
