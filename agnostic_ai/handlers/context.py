"""Deliver instructions that no file of the harness's can carry: personal text, or a user file that it lacks."""

from __future__ import annotations

import os
from pathlib import Path

from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.state_files import read_state
from agnostic_ai.hooks.event import Event, Reply

EVENT = "session-start"
FLAGS = ("file",)
BUILTIN = ""
IS_GUARD = False


def handle(event: Event) -> Reply:
    if "file" in event.options:
        file = os.path.expanduser(event.options["file"])  # PowerShell passes a `~` on as it is.
        return Reply(_text(Path(file)))
    return Reply(personal_text(event))


def personal_text(event: Event) -> str:
    path = event.workspace.state / "context" / f"{event.target}.md"
    return (read_state(event.workspace, path) or b"").decode("utf-8-sig", "replace").strip()


def _text(path: Path) -> str:
    return (read_bytes(path) or b"").decode("utf-8-sig", "replace").strip()
