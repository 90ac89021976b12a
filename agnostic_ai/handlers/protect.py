"""Refuse edits to `protected` paths, in harnesses that have no path rules."""

from __future__ import annotations

from agnostic_ai.guards.edits import protection
from agnostic_ai.hooks.event import Event, Reply

EVENT = "before-tool"
IS_GUARD = True
BUILTIN = ""
FLAGS = ()


def handle(event: Event) -> Reply:
    reasons = (protection(event, path) for path in event.paths) if event.tool_kind == "edit" else iter(())
    return Reply(block=next(filter(None, reasons), ""))
