"""Lists, dates and reads files that hold a JSON record a line."""

from __future__ import annotations

import glob
import io
import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

Record = dict[str, Any]

BLOCK = 2**17
TAIL_BYTES = 2 * 2**20
SLUG_LENGTH = 150  # Harnesses shorten a folder name that is longer than about 200 characters.


def parse_record(line: bytes) -> Record | None:
    try:
        record = json.loads(line.decode("utf-8", "replace").lstrip("\ufeff"))
    except (RecursionError, ValueError):
        return None
    if not isinstance(record, dict):
        return None
    return record


def under(folder: Path, *patterns: str) -> list[str]:
    """Glob patterns below a folder whose own name is no pattern."""
    return [os.path.join(glob.escape(str(folder)), pattern) for pattern in patterns]


def not_filed_elsewhere(names: Iterable[str], root: Path) -> Iterator[str]:
    """A folder whose name spells another path than the root's holds another project's sessions."""
    ours = _letters(str(root))[:SLUG_LENGTH]
    is_wanted: dict[str, bool] = {}
    for name in names:
        folder = name.rpartition(os.sep)[0]
        if folder not in is_wanted:
            spelt = os.path.basename(folder.removesuffix(f"{os.sep}chats"))
            is_wanted[folder] = not spelt.startswith("-") or _letters(spelt).startswith(ours)
        if is_wanted[folder]:
            yield name


def _letters(text: str) -> str:
    return re.sub("[^a-z0-9]+", "", text.lower())


def newest_first(names: Iterable[str]) -> list[tuple[float, str]]:
    dated = []
    for name in names:
        try:
            dated.append((os.stat(name).st_mtime, name))
        except OSError:
            continue
    return sorted(dated, reverse=True)


def whole_lines(file: BinaryIO, start: int, size: int) -> tuple[list[bytes], int]:
    """About `size` bytes of lines, and the offset after them. A last line that is still being written waits."""
    file.seek(start)
    lines = file.readlines(size)
    if lines and not lines[-1].endswith(b"\n") and parse_record(lines[-1]) is None:
        lines.pop()
    return lines, start + sum(map(len, lines))


def checksum(file: BinaryIO, offset: int) -> int:
    """The checksum of the bytes just before the offset shows whether a file was replaced or rewound."""
    file.seek(max(0, offset - 1024))
    return zlib.crc32(file.read(min(offset, 1024)))


def last_lines(path: Path) -> Iterator[bytes]:
    """Newest first, and no more than a few megabytes of them."""
    with open(path, "rb") as file:
        size = file.seek(0, os.SEEK_END)
        for end, lines in blocks_backwards(file):
            if size - end > TAIL_BYTES:
                return
            yield from reversed(lines)


def blocks_backwards(file: BinaryIO) -> Iterator[tuple[int, list[bytes]]]:
    """Runs of whole lines, the last run first, each with the offset of its end."""
    start = end = file.seek(0, os.SEEK_END)
    while end > 0:
        start = max(0, start - BLOCK)
        file.seek(start)
        block = file.read(min(BLOCK, end - start))
        first = 0
        if start > 0:
            first = block.find(b"\n", 0, end - start - 1) + 1
            if not first:
                continue  # One line is longer than the block.
        buffer = io.BytesIO(block + file.read(end - start - len(block)))
        buffer.seek(first)
        yield end, buffer.readlines()
        start = end = start + first
