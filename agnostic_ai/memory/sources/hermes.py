"""Hermes Agent: `memories/MEMORY.md` and `USER.md`, with a `§` line between entries. They are not kept by project."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.memory.items import Statement
from agnostic_ai.memory.sources._reading import as_fact, text_of
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep.inbox import Proposal


def places(stores: Stores) -> list[Path]:
    default = os.path.join(os.environ["LOCALAPPDATA"], "hermes") if "LOCALAPPDATA" in os.environ else ".hermes"
    return [tool_home("HERMES_HOME", default) / "memories"]


def read(stores: Stores, place: Path) -> Iterator[Proposal]:
    folder = place / "memories" if (place / "memories").is_dir() else place
    for path in [place] if place.is_file() else [folder / "MEMORY.md", folder / "USER.md"]:
        line = 1
        for text in f"{text_of(path)}\n".split("\n§\n"):
            if text.strip():
                yield as_fact(
                    path, Statement(text.strip(), line), "global", "user" if path.stem == "USER" else "reference"
                )
            line += text.count("\n") + 2
