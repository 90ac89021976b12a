"""The names and the encoding that an installed hook command shares with the program that it calls."""

from __future__ import annotations

import re

TARGET_VARIABLE = "AGNOSTIC_AI_TARGET"
ROOT_VARIABLE = "CLAUDE_PROJECT_DIR"  # This is the source's name for the project root.
PROBE_EVENT = "AgnosticAiProbe"  # `doctor` sends this event. A hook answers with its name, and does nothing else.


def as_word(text: str) -> str:
    """Any text as one word that sh, PowerShell and cmd all pass on unchanged: `+` is a space, and `~7C` a byte."""
    escaped = re.sub(rb"[^\w./ -]", lambda found: b"~%02X" % found[0][0], text.encode())
    return "+" + escaped.decode().replace(" ", "+")


def from_word(word: str) -> str:
    escaped = word.removeprefix("+").replace("+", " ").encode()
    return re.sub(rb"~([0-9A-F]{2})", lambda found: bytes.fromhex(found[1].decode()), escaped).decode()
