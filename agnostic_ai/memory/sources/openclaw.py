"""OpenClaw: `MEMORY.md` and `USER.md` in its workspace. Its daily notes are read only when `--from` names them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.memory.sources._reading import as_fact, items_of, text_of
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep.inbox import Proposal

_BLANK_FIELD = r"\*\*[^*]+:\*\*\s*(?:[_*]\(.*\)[_*])?|[_*]\(.*\)[_*]"  # what its templates ask the agent to fill in


def places(stores: Stores) -> list[Path]:
    profile = os.environ.get("OPENCLAW_PROFILE", "default")
    name = ".openclaw" if profile in ("", "default") else f".openclaw-{profile}"
    state = tool_home("OPENCLAW_STATE_DIR", str(tool_home("OPENCLAW_HOME", "") / name))
    config = text_of(tool_home("OPENCLAW_CONFIG_PATH", str(state / "openclaw.json")))
    # The file is JSON5, and this one string is all that we need of it.
    named = re.search(
        r"""\bdefaults\b.*?\bworkspace["']?\s*:\s*(["'])(.+?)\1""", re.sub(r"(?m)^\s*//.*", "", config), re.S
    )
    return [tool_home("OPENCLAW_WORKSPACE_DIR", str(Path(named[2]).expanduser() if named else state / "workspace"))]


def read(stores: Stores, place: Path) -> Iterator[Proposal]:
    paths = (
        [place] if place.is_file() else [place / "MEMORY.md", place / "USER.md", *sorted(place.glob("????-??-??*.md"))]
    )
    for path in paths:
        for item in items_of(path):
            status = re.search(r"status:\s*(\w+)", item.comment)
            if (not status or status[1] == "active") and not re.fullmatch(_BLANK_FIELD, item.text, re.S):
                yield as_fact(path, item, "global", "user" if path.stem == "USER" else "reference")
