"""Opens a harness's SQLite database without changing it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from agnostic_ai.base.errors import bad_input

if TYPE_CHECKING:
    from sqlite3 import Connection


def is_database(path: Path) -> bool:
    with open(path, "rb") as file:
        return file.read(15) == b"SQLite format 3"


@contextmanager
def opened_database(path: Path, owner: str) -> Iterator[Connection]:
    """The rows that a killed harness left in the write-ahead log are read too."""
    import sqlite3

    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=2)) as database:
            yield database
    except (sqlite3.Error, ValueError) as error:
        raise bad_input(f"this does not read as {owner}'s database: {error}", "check the file", str(path)) from None
