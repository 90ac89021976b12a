"""The things that a harness loads, and what they cost."""

from __future__ import annotations

import math
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import Target
from agnostic_ai.native.files import NativeFiles

BYTES_A_TOKEN = 4
TEXT_KINDS = (INSTRUCTIONS, "rules")
START_HOOK = "start hook"  # The kind of a file that one of our start hooks prints.


class LoadedItem(NamedTuple):
    kind: str
    name: str
    path: Path
    label: str
    is_home: bool
    text: str = ""  # The text of a file that always loads. An item that loads on demand has none.
    cost: int = 0  # The bytes that it adds to the first request, as a text with its wrapper or as a line of a list.
    description: str = ""  # For a hook or a server, this is its command or its URL.
    event: str = ""  # The native event of a hook.
    is_referenced: bool = False  # An instruction file or a setting pulls this document in.
    importer: Path | None = None  # The instruction file or rule whose imports lead to this document.
    is_unmanaged: bool = False  # It is at a place that sync leaves alone.
    is_masked: bool = False  # Sync gave this rule of another harness a pattern that matches nothing.

    @property
    def tokens(self) -> int:
        return tokens_in(self.cost)


class Load(NamedTuple):
    target: Target
    items: list[LoadedItem]

    @property
    def tokens(self) -> int:
        return sum(item.tokens for item in self.items)

    def of_kind(self, *kinds: str) -> list[LoadedItem]:
        return [item for item in self.items if item.kind in kinds]


def item_at(site: NativeFiles, kind: str, path: Path, name: str = "") -> LoadedItem:
    label = site.workspace.label(path)
    return LoadedItem(kind, name or label, path, label, site.workspace.is_global)


def with_heading(items: list[LoadedItem], heading: int) -> list[LoadedItem]:
    """The items, of which the first that costs anything also bears the bytes that the harness puts above them all."""
    for index, item in enumerate(items):
        if item.cost:
            return [*items[:index], item._replace(cost=item.cost + heading), *items[index + 1 :]]
    return items


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


def tokens_in(size: int) -> int:
    return math.ceil(size / BYTES_A_TOKEN)
