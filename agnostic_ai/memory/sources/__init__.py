"""Other tools' memory, read and never changed. A module a tool, with `places(stores)` and `read(stores, place)`."""

from __future__ import annotations

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep.inbox import Proposal


class MemorySource(Protocol):
    def places(self, stores: Stores) -> Iterable[Path]:
        """Where the tool keeps the memory that bears on this project. They need not exist."""

    def read(self, stores: Stores, place: Path) -> Iterable[Proposal]:
        """Each with its file and line as the `reason`."""


def source_names() -> list[str]:
    modules = (name.removesuffix(".py") for name in os.listdir(__path__[0]) if not name.startswith(("_", ".")))
    return sorted(name.replace("_", "-") for name in modules)


def load_source(name: str) -> MemorySource:
    return cast(MemorySource, import_module(f"{__name__}.{name.replace('-', '_')}"))
