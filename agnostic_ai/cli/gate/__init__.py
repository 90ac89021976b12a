"""Open, close or show the gate that holds back code edits.

example:
  agnostic-ai gate pass "Fix the off-by-one in pagination; add a test first"
"""

GROUP = "For harnesses and tools"
