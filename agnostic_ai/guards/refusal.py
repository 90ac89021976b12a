"""A guard's reason to stop a tool call."""

from typing import NamedTuple

# Each verdict names its author, and that is how a transcript shows which calls the guard stopped.
AUTHOR = "agnostic-ai guard"
ASK_USER = "If it is really needed, ask the user to run it."


class Refusal(NamedTuple):
    rule: str
    reason: str
    culprit: str = ""  # This is the simple command at fault.
    asks: bool = False  # The command is risky but often meant, so a harness that can ask the user does so.
