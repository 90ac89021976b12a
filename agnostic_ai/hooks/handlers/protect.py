"""Refuse edits to `protected` paths, in harnesses that have no path rules."""

from __future__ import annotations

from pathlib import Path

from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.source.globs import covers

EVENT = "before-tool"
IS_GUARD = True


def handle(event: Event) -> Reply:
    reasons = (protection(event, path) for path in event.paths) if event.tool_kind == "edit" else iter(())
    return Reply(block=next(filter(None, reasons), ""))


def protection(event: Event, path: Path) -> str:
    """Why the path may not be edited; empty if it may."""
    root = event.workspace.root
    names = [p.relative_to(root).as_posix() for p in (path, path.resolve()) if p.is_relative_to(root)]
    for rule in event.digest.get("protected", ()):
        if event.target not in rule["skips"] and any(covers(glob, n) for glob in rule["paths"] for n in names):
            way_on = "Leave it as it is." if rule.get("decision") == "deny" else "Ask the user to make this change."
            return " ".join(filter(None, [f"{names[0]} is protected by {rule['spec']}.", rule.get("reason"), way_on]))
    return ""
