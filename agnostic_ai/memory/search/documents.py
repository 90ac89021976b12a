"""Lists the files that search covers. This runs before every search, so it only looks at names and stamps."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.text import read_text, unix_lines
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.vault.folder import Vault
from agnostic_ai.memory.walk import markdown_files

SOURCES = ("facts", "entries", "vault", "handoffs", "archive")
MAX_FILE = 256 * 2**20


class SearchedFile(NamedTuple):
    path: str
    source: str
    stamp: str  # changes when the file does
    changed: float
    scope: str = ""  # of a fact
    role: str = ""  # of an entry
    category: str = ""


def list_documents(stores: Stores, vault: Vault | None) -> dict[str, SearchedFile]:
    """By path. A file that two layers claim, as when the vault is the whole project, belongs to the narrower."""
    documents: dict[str, SearchedFile] = {}
    for document in _documents(stores, vault):
        documents.setdefault(document.path, document)
    return documents


def read_document(path: str) -> str:
    """One unreadable file must not stop a search, so as much is read as can be."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_FILE)
    except OSError:
        return ""
    try:
        return read_text(data, path)
    except InputError:
        return "" if b"\0" in data[:1024] else unix_lines(data.decode(errors="replace").replace("\0", ""))


def _documents(stores: Stores, vault: Vault | None) -> Iterator[SearchedFile]:
    shared, personal = partial(stores.allows, "project"), partial(stores.allows, "personal")
    for scope, folder in stores.scopes.items():
        for found in _within(folder, "facts", partial(stores.allows, scope)):
            if os.path.basename(found.path).lower() != "readme.md":
                yield found._replace(scope=scope)
    for found in _within(stores.roles, "entries", shared):
        yield found._replace(role=Path(found.path).stem.lower(), category="notes")
    for found in _within(stores.entries, "entries", shared, depth=1):
        *role, name = found.path[len(str(stores.entries)) + 1 : -len(".md")].lower().split(os.sep)
        if role:
            yield found._replace(role=role[0], category=name)
    yield from _within(stores.personal / "handoffs", "handoffs", personal)
    older = str(stores.personal / "HANDOFF.md")
    yield from (found for found in _within(stores.personal, "handoffs", personal) if found.path == older)
    yield from _within(stores.log, "handoffs", shared)
    yield from _within(stores.personal / "archive", "archive", personal)
    if vault:
        yield from _within(vault.folder, "vault", vault.allows, depth=64)


def _within(folder: Path, source: str, allows: Callable[[Path], bool], depth: int = 0) -> Iterator[SearchedFile]:
    for path, status in markdown_files(folder, allows, depth):
        if not path.isascii() and any("\ud800" <= char <= "\udfff" for char in path):
            continue  # SQLite cannot hold a name that is not Unicode
        stamp = f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
        yield SearchedFile(path, source, stamp, max(status.st_mtime, status.st_ctime))
