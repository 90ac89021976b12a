"""Brings the index up to date with the files. Only passages that changed are indexed again."""

from __future__ import annotations

import json
import os
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING

from agnostic_ai.memory.search.documents import SearchedFile, read_document
from agnostic_ai.memory.search.words import indexed

if TYPE_CHECKING:
    from agnostic_ai.memory.search.passages import Passage

_HELD_AT_ONCE = 2000

Progress = Callable[[str, int, int], None]  # It is given the activity, the number done and the total.


def text_digest(text: str) -> int:
    from hashlib import blake2b

    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


def update(connection: sqlite3.Connection, documents: Mapping[str, SearchedFile], progress: Progress) -> None:
    current = set()
    for file, path, stamp, *place in connection.execute(
        "SELECT id, path, stamp, source, scope, role, category FROM files"
    ).fetchall():
        document = documents.get(os.fsdecode(path))
        if document is None or place != [document.layer.name, document.scope, document.role, document.category]:
            _remove_file(connection, file)
        elif stamp == document.stamp:
            current.add(document.path)
    stale = [document for path, document in documents.items() if path not in current]
    for done, document in enumerate(stale, 1):
        _update_file(connection, document)
        progress("Indexing files", done, len(stale))


def _update_file(connection: sqlite3.Connection, document: SearchedFile) -> None:
    # File times move in steps, so an edit just after this reading could leave the stamp as it is: look again next time.
    step = 0.05 if document.changed % 1 else 2.0
    stamp = document.stamp
    if abs(time.time() - document.changed) < step:
        stamp = ""
    text = read_document(document.path)
    digest = _checksum(text)
    path = _as_stored(document.path)
    find = "SELECT id, stamp, length, digest FROM files WHERE path = ?"
    if not (row := connection.execute(find, [path]).fetchone()):
        place = path, document.layer.name, document.scope, document.role, document.category
        connection.execute("INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, '', 0, 0)", place)
        row = connection.execute(find, [path]).fetchone()
    file, old_stamp, old_length, old_digest = row
    is_changed = (len(text), digest) != (old_length, old_digest)
    if is_changed:
        unchanged = 0
        if _checksum(text[:old_length]) == old_digest:
            unchanged = old_length
        _index_text(connection, file, document, text, unchanged)
    if is_changed or stamp != old_stamp:
        change = "UPDATE files SET stamp = ?, length = ?, digest = ? WHERE id = ?"
        connection.execute(change, (stamp, len(text), digest, file))


def _index_text(connection: sqlite3.Connection, file: int, document: SearchedFile, text: str, unchanged: int) -> None:
    from agnostic_ai.memory.search.passages import cut, cut_appended

    if (appended := cut_appended(document, text[:unchanged], text[unchanged:])) is not None:
        _add_passages(connection, file, appended)
        return
    passages = cut(document, text)
    if document.layer.has_long_files:
        passages = list(passages)
        parts = [*dict.fromkeys(passage.heading for passage in passages), *(passage.text for passage in passages)]
        words = "\n".join(map(indexed, parts))
        connection.execute("INSERT OR REPLACE INTO file_words (rowid, text) VALUES (?, ?)", (file, words))
    _replace_passages(connection, file, passages)


def _replace_passages(connection: sqlite3.Connection, file: int, passages: Iterable[Passage]) -> None:
    old: dict[int, tuple[int, int, int]] = {}
    repeats = []
    rows = connection.execute("SELECT digest, id, line, unit FROM passages WHERE file = ?", [file])
    for digest, name, line, unit in rows:
        if old.setdefault(digest, (name, line, unit))[0] != name:
            repeats.append(name)
    remaining = iter(passages)
    while batch := list(islice(remaining, _HELD_AT_ONCE)):
        new = []
        for passage in batch:
            if not old or (same := old.pop(_digest(passage), None)) is None:
                new.append(passage)
            elif same[1:] != (passage.line, passage.unit):
                move = "UPDATE passages SET line = ?, unit = ? WHERE id = ?"
                connection.execute(move, (passage.line, passage.unit, same[0]))
        _add_passages(connection, file, new)
    _remove_passages(connection, repeats + [name for name, _, _ in old.values()])


def _add_passages(connection: sqlite3.Connection, file: int, passages: list[Passage]) -> None:
    (first,) = connection.execute("SELECT coalesce(max(id), 0) + 1 FROM passages").fetchone()
    rows = (
        (name, file, each.line, each.unit, _digest(each), text_digest(each.text), each.text, json.dumps(each.details))
        for name, each in enumerate(passages, first)
    )
    connection.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
    words = (
        (name, indexed(each.text), indexed(each.heading), indexed(each.nearby))
        for name, each in enumerate(passages, first)
    )
    connection.executemany("INSERT INTO passage_words (rowid, text, heading, nearby) VALUES (?, ?, ?, ?)", words)


def _remove_passages(connection: sqlite3.Connection, names: list[int]) -> None:
    for table in ("passages", "passage_words"):
        connection.executemany(f"DELETE FROM {table} WHERE rowid = ?", ([name] for name in names))


def _remove_file(connection: sqlite3.Connection, file: int) -> None:
    names = connection.execute("SELECT id FROM passages WHERE file = ?", [file])
    _remove_passages(connection, [name for (name,) in names])
    for table in ("files", "file_words"):
        connection.execute(f"DELETE FROM {table} WHERE rowid = ?", [file])


def _as_stored(path: str) -> str | bytes:
    """SQLite takes no text that is not Unicode, so a path through such a folder is stored as its bytes."""
    try:
        path.encode()
    except UnicodeEncodeError:
        return os.fsencode(path)
    return path


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def _digest(passage: Passage) -> int:
    return text_digest(f"{passage.text}\0{passage.heading}\0{passage.nearby}\0{passage.details}")
