"""Lists the files that search covers. This runs before every search, so it only looks at names and stamps."""

from __future__ import annotations

import os
from itertools import product
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.text import read_text, unix_lines
from agnostic_ai.memory.layers import LAYERS, Layer
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.vault.folder import Vault

MAX_FILE = 256 * 2**20


class SearchedFile(NamedTuple):
    path: str
    layer: Layer
    stamp: str  # The stamp changes when the file does.
    changed: float
    scope: str = ""
    role: str = ""
    category: str = ""


def list_documents(stores: Stores, vault: Vault | None) -> dict[str, SearchedFile]:
    """By path. A file that two layers claim, as when the vault is the whole project, belongs to the narrower."""
    documents: dict[str, SearchedFile] = {}
    for layer in sorted(LAYERS.values(), key=lambda layer: layer.may_hold_others):
        for path, status, scope, role, category in layer.files(stores, vault):
            if path not in documents:
                stamp = f"{status.st_ino}:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
                changed = max(status.st_mtime, status.st_ctime)
                documents[path] = SearchedFile(path, layer, stamp, changed, scope, role, category)
    return documents


def named_document(stores: Stores, vault: Vault | None, typed: str) -> SearchedFile | None:
    """The file that a hit's path, a link in an index, or a path in the vault names. No other file can be read so."""
    documents = list_documents(stores, vault)
    folders = [Path.cwd(), stores.workspace.root, *stores.scopes.values()]
    if vault:
        folders.append(vault.folder)
    for spelling, folder in product((typed, unquote(typed.partition("#")[0])), folders):
        path = os.path.normpath(folder / os.path.expanduser(spelling))
        if document := documents.get(path) or documents.get(os.path.realpath(path)):
            return document
    return None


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
        if b"\0" in data[:1024]:
            return ""
        return unix_lines(data.decode(errors="replace").replace("\0", ""))
