"""What the archive's commands have in common."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.memory.conversations import Conversation
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import one_line, visible

Found = tuple[Path, Conversation]


def summary(stores: Stores, found: Found) -> dict[str, Any]:
    path, conversation = found
    opening = next((turn.text for turn in conversation.turns if turn.role == "user"), "")
    return {
        "session": conversation.session,
        "target": conversation.target,
        "date": conversation.date,
        "updated": conversation.last_active,
        "turns": len(conversation.turns),
        "title": one_line(visible(opening[:1000]), 70),
        "path": stores.workspace.label(path),
    }


def named(everything: Sequence[Found], name: str) -> Found:
    """The conversation that an id, the start of one, or a file name means."""
    exact = [(path, c) for path, c in everything if name == c.session or Path(name).name in (path.name, path.stem)]
    fitting = exact or [(path, c) for path, c in everything if name and c.session.startswith(name)]
    if not fitting:
        raise bad_input(f"no archived conversation has the id `{name}`", "see `agnostic-ai archive list`")
    if len(fitting) > 1:
        names = ", ".join(path.stem for path, _ in fitting[:5])
        raise bad_input(f"`{name}` fits {len(fitting)} conversations", f"name one, such as {names}")
    return fitting[0]
