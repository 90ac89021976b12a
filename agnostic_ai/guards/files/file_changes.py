"""A file's text as an edit tool or a plain `sed` would leave it."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from agnostic_ai.formats.patches import ADD, DELETE, Section
from agnostic_ai.formats.text import unix_lines
from agnostic_ai.guards.command import Command, CommandOptions
from agnostic_ai.guards.file_tools import WHOLE_FILE_KEYS, appends
from agnostic_ai.hooks.event import Event, patch_in

_OLD_KEYS = ("old_string", "old_str", "oldString", "oldText", "old_text", "TargetContent")
_NEW_KEYS = ("new_string", "new_str", "newString", "newText", "new_text", "ReplacementContent")


def text_after(event: Event, path: Path, text: str) -> str:
    """Empty if the file would go, or the arguments are of a form that is not known here."""
    arguments = event.tool_input
    if (content := _text(arguments, WHOLE_FILE_KEYS)) is not None:
        return text + content if appends(event) else content
    if patch := patch_in(arguments):
        return _patched(text, patch, path, event.cwd)
    for edit in arguments.get("edits") or arguments.get("ReplacementChunks") or [arguments]:
        old, new = _text(edit, _OLD_KEYS), _text(edit, _NEW_KEYS)
        if old is None or new is None:
            return ""
        is_everywhere = any(edit.get(key) for key in ("replace_all", "replaceAll", "change_all", "allow_multiple"))
        text = _replaced(text, old, new, is_everywhere)
    return text


def text_after_command(command: Command, text: str) -> str:
    """Known only for a `sed -i` whose script can be followed; empty for anything else."""
    if command.name not in ("sed", "gsed") or not CommandOptions(command.arguments).has("i in-place"):
        return ""
    from agnostic_ai.guards.shells.line_filters import filtered_text

    return filtered_text(command, text) or ""


def _text(arguments: Any, keys: tuple[str, ...]) -> str | None:
    return next((unix_lines(arguments[key]) for key in keys if isinstance(arguments.get(key), str)), None)


def _replaced(text: str, old: str, new: str, is_everywhere: bool = False) -> str:
    """Several tools forgive blanks that differ. Old text that is nowhere gives no result to judge."""
    if old in text:
        return text.replace(old, new, -1 if is_everywhere else 1)
    result, count = re.subn(r"\s*".join(map(re.escape, old.split())), lambda _: new, text, count=1)
    return result if count else ""


def _patched(text: str, patch: list[Section], path: Path, cwd: Path) -> str:
    for section in patch:
        if os.path.realpath(cwd / section.path) != os.path.realpath(path):
            continue
        if section.verb == DELETE or section.moved_to:
            return ""
        if section.verb == ADD:
            text = ""
        for hunk in section.hunks():
            if hunk.old.strip():
                text = _replaced(text, hunk.old, hunk.new)
            else:
                text = text + hunk.new
    return text
