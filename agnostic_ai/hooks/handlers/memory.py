"""Give the model the memory index at session start."""

from __future__ import annotations

from agnostic_ai.files import read_bytes
from agnostic_ai.formats.text import read_text
from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.hooks.handlers.context import personal_text

EVENT = "session-start"
BUILTIN = "memory"
FLAGS = ("loaded",)


def handle(event: Event) -> Reply:
    personal = personal_text(event)
    parts = [personal, _index(event, event.dialect["cap"] - len(personal) - 2)]
    return Reply("\n\n".join(filter(None, parts)))


def _index(event: Event, room: int) -> str:
    path = event.workspace.source / "memory" / "MEMORY.md"
    data = read_bytes(path) if event.workspace.contains(path) else None
    lines = [line for line in read_text(data or b"", str(path)).split("\n") if line.strip()]
    if not lines:
        return ""
    title = f"Shared memory index. Each link is a file in {path.parent}; read it when it bears on the task."
    kept: list[str] = []
    room -= len(title) + 100
    for line in reversed(lines):  # the newest facts are at the end
        if (room := room - len(line) - 1) < 0:
            kept.append(f"[{len(lines) - len(kept)} older lines are left out; they are in {path.name}]")
            break
        kept.append(line)
    return "\n".join([title, *reversed(kept)])
