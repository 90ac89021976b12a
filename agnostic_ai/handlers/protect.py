"""Refuse edits to `protected` paths, in harnesses that have no path rules."""

from __future__ import annotations

from pathlib import Path

from agnostic_ai.guards.files.letter_case import as_on_disk
from agnostic_ai.guards.rules.edits import protection
from agnostic_ai.hooks.event import Event, Reply

EVENT = "before-tool"
IS_GUARD = True
BUILTIN = ""
FLAGS = ()


def handle(event: Event) -> Reply:
    if event.tool_kind != "edit":
        return Reply()
    root = str(event.workspace.root)
    reasons = (protection(event, Path(as_on_disk(str(path), root))) for path in event.paths)
    return Reply(block=next(filter(None, reasons), ""))
