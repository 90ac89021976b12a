"""The manifest's patterns of commands and paths, under `guards.block` and `guards.allow`."""

from __future__ import annotations

import os
from fnmatch import fnmatchcase
from pathlib import Path

from agnostic_ai.guards.command import Command
from agnostic_ai.hooks.event import Event


def command_pattern(event: Event, section: str, command: Command) -> str:
    """The pattern that covers the command, with any further arguments. Empty if none does."""
    if not command.words:
        return ""
    texts = (" ".join([command.name, *command.arguments]), " ".join(command.words))
    for pattern in event.setting("guards", section, "commands", default=()):
        if any(fnmatchcase(text, pattern) or fnmatchcase(text, f"{pattern} *") for text in texts):
            return str(pattern)
        # PowerShell and cmd ignore the case of a command.
        if command.written is not command.words and fnmatchcase(f"{command} ".lower(), f"{pattern} *".lower()):
            return str(pattern)
    return ""


def path_pattern(event: Event, section: str, key: str, path: str) -> str:
    """As in an ignore file, a pattern without a slash matches at any depth, and a folder covers its content."""
    for pattern in event.setting("guards", section, key, default=()):
        from agnostic_ai.model.globs import covers

        glob = f"**/{pattern}"
        if "/" in pattern.rstrip("/"):
            glob = os.path.join(event.workspace.root, os.path.expanduser(pattern))
        if covers(Path(os.path.normpath(glob)).as_posix(), Path(path).as_posix().lstrip("/")):
            return str(pattern)
    return ""
