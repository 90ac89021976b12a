"""OpenClaw: `MEMORY.md` and `USER.md` in its workspace. Its daily notes are read only when `--from` names them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import memory as api

# Its templates have fields that the agent is asked to fill in.
_BLANK_FIELD = r"\*\*[^*]+:\*\*\s*(?:[_*]\(.*\)[_*])?|[_*]\(.*\)[_*]"


def places(around: api.Surroundings) -> list[Path]:
    return [around.in_home("workspace")]


def read(around: api.Surroundings, place: Path) -> Iterator[api.Proposal]:
    paths = [place]
    if not place.is_file():
        paths = [place / "MEMORY.md", place / "USER.md", *sorted(place.glob("????-??-??*.md"))]
    for path in paths:
        kind = "user" if path.stem == "USER" else "reference"
        for item in filter(_is_current, api.items_of(path)):
            yield api.as_fact(path, item, "global", kind)


def _is_current(item: api.Statement) -> bool:
    status = re.search(r"status:\s*(\w+)", item.comment)
    if status and status[1] != "active":
        return False
    return not re.fullmatch(_BLANK_FIELD, item.text, re.S)
