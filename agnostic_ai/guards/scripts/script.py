"""A script that lies on disk, and how a command starts it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from agnostic_ai.guards.command import Command, is_known

MAX_BYTES = 200_000  # A longer file is a program or a bundle, and would take too long to follow.
MAX_FILES = 30  # One call of a task runner is followed through this many included files.
MAX_VALUE = 4000  # A variable with a longer value, such as a list of source files, counts as unknown.


class Script:
    def __init__(self, file: str, text: str, runner: Command, arguments: Sequence[str] = (), name: str = "") -> None:
        self.file = file
        self.text = text
        self.runner = runner  # This shell, interpreter or database client is given the text.
        self.arguments = arguments
        self.name = name  # The file holds several scripts, and this one has this name.

    @cached_property
    def is_new(self) -> bool:
        """Whether the script may be the agent's own: its file is under a day old, and git does not track it."""
        from agnostic_ai.guards.files.lone_files import is_old
        from agnostic_ai.guards.files.worktree import is_tracked

        return not is_old(self.file) and not is_tracked(self.file)


def text_in(file: str) -> str:
    """The text of a script's file. It is empty if there is none to read, and the command is then judged by itself."""
    text = ""
    try:
        if is_known(file) and os.path.isfile(file) and os.path.getsize(file) <= MAX_BYTES:
            text = Path(file).read_text("utf-8-sig", "replace")
    except (OSError, ValueError):
        return ""
    if "\0" in text:  # This is a compiled program.
        return ""
    return text
