"""Carry your home source, memory and handoffs between machines, through a private git repository.

example:
  agnostic-ai home init git@example.com:me/agent-home.git
"""

GROUP = "Memory and sessions"
