"""Leave work so that any harness can pick it up, and pick it up.

example:
  agnostic-ai handoff resume
"""

GROUP = "Memory and sessions"
