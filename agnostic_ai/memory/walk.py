"""Finds a store's files without following a link out of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path


def markdown_files(folder: Path, allows: Callable[[Path], bool], depth: int) -> Iterator[tuple[str, os.stat_result]]:
    for item in store_files(folder, allows, depth):
        if item.name.lower().endswith(".md"):
            with suppress(OSError):  # The file may have been removed meanwhile.
                yield item.path, item.stat()


def store_files(folder: Path, allows: Callable[[Path], bool], depth: int) -> Iterator[os.DirEntry[str]]:
    """Regular files down to `depth` folders below, in name order. Hidden files and linked subfolders are left out."""
    if os.path.isdir(folder) and allows(folder):
        yield from _walk(str(folder), allows, depth)


def _walk(folder: str, allows: Callable[[Path], bool], depth: int) -> Iterator[os.DirEntry[str]]:
    try:
        items = sorted(os.scandir(folder), key=lambda item: item.name)
    except OSError:
        return
    for item in items:
        if item.name.startswith(".") or item.name == "node_modules":
            continue
        if item.is_symlink():
            if os.path.isfile(item.path) and allows(Path(item.path)):
                yield item
        elif item.is_file():
            yield item
        elif depth and item.is_dir():
            yield from _walk(item.path, allows, depth - 1)
