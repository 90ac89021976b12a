"""The SQLite file. Whatever is wrong with it, it is made again from the Markdown files."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.files import locked
from agnostic_ai.base.git import Git
from agnostic_ai.memory.search.words import TOKENIZER
from agnostic_ai.memory.stores import Stores

FORMAT = 1  # Raise this when the tables, the passages or the tokens change.
FILE = "index.sqlite3"
_TABLES = f"""
CREATE TABLE files (
    id INTEGER PRIMARY KEY, path TEXT UNIQUE, source TEXT, scope TEXT, role TEXT, category TEXT,
    stamp TEXT, length INTEGER, digest INTEGER
);
CREATE TABLE passages (
    id INTEGER PRIMARY KEY, file INTEGER, line INTEGER, unit INTEGER, digest INTEGER, text_digest INTEGER,
    text TEXT, details TEXT
);
CREATE INDEX passages_by_file ON passages (file);
CREATE VIRTUAL TABLE passage_words USING fts5 (text, heading, nearby, tokenize = "{TOKENIZER}");
CREATE VIRTUAL TABLE file_words USING fts5 (text, tokenize = "{TOKENIZER}");
CREATE TABLE vectors (text_digest INTEGER PRIMARY KEY, vector BLOB);
CREATE TABLE model (name TEXT);
"""
# Damaged pages can also come back as values of the wrong shape.
_DAMAGE = (sqlite3.DatabaseError, ValueError, TypeError, MemoryError)

Result = TypeVar("Result")


def index_path(stores: Stores) -> Path:
    """A linked worktree has its own index, since its tracked files differ from the main checkout's."""
    git = Git(stores.workspace.root)
    return (stores.workspace.local if git.is_linked_worktree else stores.personal) / "cache" / FILE


class Database:
    """Each piece of work runs under a lock, in one transaction."""

    def __init__(self, stores: Stores) -> None:
        self.stores = stores
        self.path = index_path(stores)
        self._in_memory: sqlite3.Connection | None = None

    def run(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """Where the file cannot be written, as in a sandbox, an index in memory serves this process."""
        if self._in_memory is None:
            with suppress(OSError, InputError, sqlite3.DatabaseError), locked(self.folder()):
                return self._run_on_file(work)
            self._in_memory = _with_tables(sqlite3.connect(":memory:", check_same_thread=False))
        with self._in_memory:
            return work(self._in_memory)

    def folder(self, name: str = "") -> Path:
        owner = self.stores.keeper if self.path.is_relative_to(self.stores.personal) else self.stores.workspace
        return owner.private_folder(self.path.parent / name)

    def discard(self) -> None:
        with locked(self.folder()):
            self._remove()

    def _run_on_file(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        try:
            with closing(self._open()) as connection, connection:
                return work(connection)
        except _DAMAGE as error:
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:  # Another program has it open.
                raise
        self._remove()
        with closing(self._open()) as connection, connection:
            return work(connection)

    def _open(self) -> sqlite3.Connection:
        if self.path.is_symlink():
            self._remove()
        os.close(os.open(self.path, os.O_RDONLY | os.O_CREAT, 0o600))
        status = self.path.stat()
        # The file names its own inode, so one that arrives with a checkout is never believed.
        marks = {"user_version": FORMAT, "application_id": status.st_ino % 2**31}
        connection = sqlite3.connect(self.path, timeout=2)
        try:
            connection.execute("PRAGMA secure_delete = ON")
            if not status.st_size:
                _with_tables(connection, "".join(f"PRAGMA {name} = {value};" for name, value in marks.items()))
            if any(connection.execute(f"PRAGMA {name}").fetchone() != (value,) for name, value in marks.items()):
                raise sqlite3.DatabaseError("the index is another version's, or another folder's")
        except BaseException:
            connection.close()
            raise
        return connection

    def _remove(self) -> None:
        for suffix in ("", "-journal", "-wal", "-shm"):
            Path(f"{self.path}{suffix}").unlink(missing_ok=True)


def _with_tables(connection: sqlite3.Connection, more: str = "") -> sqlite3.Connection:
    try:
        connection.executescript(f"BEGIN; {_TABLES} {more} COMMIT;")
    except sqlite3.OperationalError:
        if connection.execute("SELECT sqlite_compileoption_used('ENABLE_FTS5')").fetchone()[0]:
            raise
        raise bad_input("this Python's SQLite has no FTS5", "use a Python from python.org, uv or your system") from None
    return connection
