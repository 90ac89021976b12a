"""Hermes Agent: `memories/MEMORY.md` and `USER.md`, with a `§` line between entries. They are not kept by project."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import memory as api


def places(around: api.Surroundings) -> Iterator[Path]:
    yield around.in_home("memories")


def read(around: api.Surroundings, place: Path) -> Iterator[api.Proposal]:
    for path in _files(place):
        kind = "user" if path.stem == "USER" else "reference"
        line = 1
        for text in f"{api.text_of(path)}\n".split("\n§\n"):
            if text.strip():
                yield api.as_fact(path, api.Statement(text.strip(), line), "global", kind)
            line += text.count("\n") + 2


def _files(place: Path) -> list[Path]:
    if place.is_file():
        return [place]
    if (place / "memories").is_dir():
        place = place / "memories"
    return [place / "MEMORY.md", place / "USER.md"]
