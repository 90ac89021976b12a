"""Ask the guards what they would do.

example:
  agnostic-ai guard test 'git push --force origin main'
"""

GROUP = "For harnesses and tools"
