"""The vault's note for each day. Light enough for hooks to import."""

from __future__ import annotations

import os
import re
import time
from pathlib import Path

from agnostic_ai.base.files import locked
from agnostic_ai.memory.vault.folder import Vault
from agnostic_ai.memory.wording import cleaned, one_line, today

FOLDER = "daily"
HANDOFF_LINE = r"\d\d:\d\d Handoff on "
_MERGE_RULE = f"{FOLDER}/.gitattributes"


def recent_notes(vault: Vault) -> dict[str, Path]:
    """Today's note and yesterday's, under those words, as far as they exist."""
    now = time.localtime()
    noon_before = time.mktime((now.tm_year, now.tm_mon, now.tm_mday - 1, 12, 0, 0, 0, 0, -1))
    days = {"today": today(), "yesterday": time.strftime("%Y-%m-%d", time.localtime(noon_before))}
    paths = {word: vault.folder / FOLDER / f"{day}.md" for word, day in days.items()}
    return {word: path for word, path in paths.items() if os.path.isfile(path) and vault.allows(path)}


def note_handoff(vault: Vault, branch: str, goal: str) -> str:
    """Add a line to today's note, and return the note's name."""
    place = f"`{branch}`"
    if not vault.workspace.contains(vault.folder):  # Several projects may write in this vault.
        place += f" of {vault.workspace.root.name}"
    # Brackets in the goal must not become links of the vault.
    words = re.sub(r"(?<=\[)(?=\[)|(?<=\])(?=\()", " ", one_line(cleaned(goal), 200))
    line = f"{time.strftime('%H:%M')} Handoff on {place}: {words}".removesuffix(": ")
    name = f"{FOLDER}/{today()}.md"
    with locked(vault.folder):
        if vault.is_shared and not os.path.lexists(vault.folder / _MERGE_RULE):
            vault.write(_MERGE_RULE, "*.md merge=union\n")  # Each branch may start the same day's note.
        vault.write(name, with_item(vault.read(name) or f"# {today()}\n", line))
    return name


def with_item(text: str, item: str) -> str:
    """The text with one more item in the list at its end, or with a new list there."""
    if not text:
        return f"- {item}\n"
    if re.search(r"(?m)^- .*\n*\Z", text):
        return text.rstrip("\n") + f"\n- {item}\n"
    return text.rstrip("\n") + f"\n\n- {item}\n"
