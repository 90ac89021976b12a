"""Reads the sessions that a harness keeps in SQLite, without changing its database."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.sessions.steps import UNKNOWN_SHAPE, Message, Reading, Step
from agnostic_ai.sessions.transcripts import Batch, Position, ReaderDefaults, Transcript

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


class Rows(ReaderDefaults):
    """A `WorkReader` for a table that gains a numbered row for each message."""

    owner = ""  # Messages name the harness so.
    table = ""  # A database with no table of this name is another program's.

    def databases(self) -> list[Path]:
        raise NotImplementedError

    def sessions(self, database: Connection, path: Path) -> Iterable[tuple[float, Transcript]]:
        """Each conversation, with the time of its last change."""
        raise NotImplementedError

    def rows(self, database: Connection, session: str, after: int) -> Iterable[tuple[Any, ...]]:
        """The rows whose numbers are greater than `after`, in order. Each starts with its number."""
        raise NotImplementedError

    def steps(self, row: tuple[Any, ...]) -> Iterable[Step]:
        raise NotImplementedError

    def find(self) -> list[Transcript]:
        return [transcript for path in self.databases() for transcript in self.within(path)]

    def within(self, path: Path) -> list[Transcript]:
        return [transcript for _, transcript in self._dated(path)]

    def recent(self, root: Path) -> Iterator[tuple[float, Transcript]]:
        yield from sorted((pair for path in self.databases() for pair in self._dated(path)), reverse=True)

    def locate(self, session: str, path: str) -> Transcript | None:
        return next((transcript for transcript in self.find() if transcript.session == session), None)

    def read(self, transcript: Transcript, position: Position) -> Batch:
        after = start = int(position.get("row", 0))
        steps: list[Step] = []
        with opened_database(transcript.path, self.owner) as database:
            for row in self.rows(database, transcript.session, start):
                after = row[0]
                with suppress(*UNKNOWN_SHAPE):
                    steps.extend(self.steps(row))
        return Batch([step for step in steps if isinstance(step, Message)], {"row": after}, not start, steps=steps)

    def work(self, transcript: Transcript, in_full: bool) -> Reading:
        return Reading(list(self.read(transcript, {}).steps))

    def last_prompts(self, transcript: Transcript, count: int) -> list[str]:
        return [said.text for said in self.read(transcript, {}).messages if said.role == "user"][-count:]

    def _dated(self, path: Path) -> list[tuple[float, Transcript]]:
        if not is_database(path):
            return []
        with opened_database(path, self.owner) as database:
            return list(self.sessions(database, path)) if has_table(database, self.table) else []


def has_table(database: Connection, name: str) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())
