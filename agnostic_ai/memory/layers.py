"""The layers of memory, in one table. Search, its index and the MCP server all read it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.vault.folder import Vault
from agnostic_ai.memory.walk import markdown_files

LayerName = Literal["facts", "entries", "vault", "handoffs", "archive"]
# The shape says how a file is cut into passages: as one fact, by line, by paragraph or by turn.
Shape = Literal["fact", "entries", "page", "conversation"]


class LayerFile(NamedTuple):
    path: str
    status: os.stat_result
    scope: str = ""  # Only a fact and a global entry have a scope.
    role: str = ""  # Only entries have a role and a category.
    category: str = ""


class Layer(NamedTuple):
    name: LayerName
    shape: Shape
    files: Callable[[Stores, Vault | None], Iterator[LayerFile]]
    is_titled_by_name: bool = False  # The file's name says what it is about, so search reads that too.
    may_hold_others: bool = False  # Its folder is the user's choice, so another layer's files may lie inside it.

    @property
    def has_long_files(self) -> bool:
        """Whether search also scores each file as a whole."""
        return self.shape in ("page", "conversation")


def _facts(stores: Stores, vault: Vault | None) -> Iterator[LayerFile]:
    for scope, folder in stores.scopes.items():
        for file in _within(folder, partial(stores.allows, scope)):
            if os.path.basename(file.path).lower() != "readme.md":
                yield file._replace(scope=scope)


def _entries(stores: Stores, vault: Vault | None) -> Iterator[LayerFile]:
    for scope, holder in stores.with_roles.items():
        for file in _role_files(holder):
            if scope == "global":
                file = file._replace(scope=scope)
            yield file


def _role_files(stores: Stores) -> Iterator[LayerFile]:
    allows = partial(stores.allows, "project")
    for file in _within(stores.roles, allows):
        yield file._replace(role=Path(file.path).stem.lower(), category="notes")
    for file in _within(stores.entries, allows, depth=1):
        *role, name = file.path[len(str(stores.entries)) + 1 : -len(".md")].lower().split(os.sep)
        if role:
            yield file._replace(role=role[0], category=name)


def _pages(stores: Stores, vault: Vault | None) -> Iterator[LayerFile]:
    if vault:
        yield from _within(vault.folder, vault.allows, depth=64)


def _handoffs(stores: Stores, vault: Vault | None) -> Iterator[LayerFile]:
    allows = partial(stores.allows, "personal")
    yield from _within(stores.personal / "handoffs", allows)
    loose_note = str(stores.personal / "HANDOFF.md")
    yield from (file for file in _within(stores.personal, allows) if file.path == loose_note)
    yield from _within(stores.log, partial(stores.allows, "project"))


def _conversations(stores: Stores, vault: Vault | None) -> Iterator[LayerFile]:
    return _within(stores.personal / "archive", partial(stores.allows, "personal"))


def _within(folder: Path, allows: Callable[[Path], bool], depth: int = 0) -> Iterator[LayerFile]:
    start = len(str(folder))
    for path, status in markdown_files(folder, allows, depth):
        # A file's own name is indexed as text, which a name that is not UTF-8 cannot be.
        if path.isascii() or not any("\ud800" <= char <= "\udfff" for char in path[start:]):
            yield LayerFile(path, status)


# The most curated layer comes first, which decides between hits of equal score.
LAYERS: dict[str, Layer] = {
    layer.name: layer
    for layer in (
        Layer("facts", "fact", _facts),
        Layer("entries", "entries", _entries),
        Layer("vault", "page", _pages, is_titled_by_name=True, may_hold_others=True),
        Layer("handoffs", "page", _handoffs),
        Layer("archive", "conversation", _conversations),
    )
}
LAYER_NAMES = tuple(LAYERS)
