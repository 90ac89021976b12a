"""Which of a tool call's edits are edits to code."""

from __future__ import annotations

import os
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from agnostic_ai.base.workspace import LOCAL_MANIFEST_NAMES, MANIFEST_NAMES, SOURCE
from agnostic_ai.guards.command import is_known
from agnostic_ai.guards.effects import APPEND, REPLACE, WRITE, effects_of
from agnostic_ai.guards.file_tools import EDIT, tool_effects
from agnostic_ai.guards.tools import shell_commands
from agnostic_ai.hooks.event import Event

_NOT_CODE = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".txt", ".log", ".out")
_CHANGES = (WRITE, REPLACE, APPEND)
_OURS = (SOURCE, ".git", *MANIFEST_NAMES, *LOCAL_MANIFEST_NAMES)


def edited_code(event: Event, until_gate: bool = False) -> Iterator[str]:
    """Paths from the root. `until_gate` leaves out what a script does from its `gate pass` on."""
    paths = [event.cwd / word for kind, word in tool_effects(event) if kind == EDIT]
    for command in takewhile(lambda c: not (until_gate and " gate pass " in f"{c} "), shell_commands(event)):
        paths += [Path(command.path(word)) for kind, word in effects_of(command) if kind in _CHANGES and word]
    for path in (Path(os.path.realpath(path)) for path in paths if is_known(str(path))):
        if event.workspace.root in path.parents and path.suffix.lower() not in _NOT_CODE:
            relative = path.relative_to(event.workspace.root)
            if relative.parts[0] not in _OURS:
                yield relative.as_posix()
