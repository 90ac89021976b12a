"""Install skills, plugins and shared specs, pinned in agnostic.packs.lock.

example:
  agnostic-ai packs add https://example.com/team/rules.git --ref v1
"""

GROUP = "Source and outputs"
