"""OpenCode's database, which holds every session."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.personal import tool_home
from agnostic_ai.sessions.transcripts import Batch, Message, Position, Transcript, message

MESSAGES = "SELECT time_created, id, data FROM message WHERE session_id = ?"
BATCH = 2000


class OpenCode:
    def find(self) -> list[Transcript]:
        return [transcript for path in _databases() for transcript in self.within(path)]

    def within(self, path: Path) -> list[Transcript]:
        with open(path, "rb") as file:
            if file.read(15) != b"SQLite format 3":
                return []
        with _opened(path) as database:
            rows = database.execute("SELECT id, directory FROM session WHERE parent_id IS NULL ORDER BY time_created")
            return [Transcript(path, *row) for row in rows]

    def locate(self, session: str, path: str) -> Transcript | None:
        """A session with a parent is a subagent's, and no conversation with the user."""
        for found in filter(Path.is_file, [Path(path)] if path else _databases()):
            with _opened(found) as database:
                if database.execute("SELECT 1 FROM session WHERE id = ? AND parent_id IS NULL", [session]).fetchone():
                    return Transcript(found, session)
        return None

    def settle(self, transcript: Transcript) -> None:
        pass

    def is_kept_for(self, transcript: Transcript, root: Path) -> bool:
        return False

    def has_compacted(self, transcript: Transcript, offset: int) -> bool:
        return True

    def read(self, transcript: Transcript, position: Position) -> Batch:
        after = position.get("after") or [-1, ""]
        with _opened(transcript.path) as database:
            query = f"{MESSAGES} AND (time_created, id) > (?, ?) ORDER BY time_created, id LIMIT {BATCH}"
            rows = database.execute(query, [transcript.session, *after]).fetchall()
            has_more = len(rows) == BATCH
            rows = rows[: _finished(database, rows)]
            messages = [said for row in rows if (said := _said(database, *row))]
        return Batch(messages, {"after": list(rows[-1][:2]) if rows else after}, not position, has_more and bool(rows))

    def last_prompts(self, transcript: Transcript, count: int) -> list[str]:
        with _opened(transcript.path) as database:
            rows = database.execute(f"{MESSAGES} ORDER BY time_created DESC, id DESC LIMIT 500", [transcript.session])
            said = (_said(database, *row) for row in rows if json.loads(row[2]).get("role") == "user")
            return [prompt.text for prompt in islice(filter(None, said), count)][::-1]


def _databases() -> list[Path]:
    return sorted(tool_home("XDG_DATA_HOME", ".local/share").glob("opencode/opencode*.db"))


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=2)) as database:
            yield database
    except (sqlite3.Error, ValueError) as error:
        raise bad_input(f"this does not read as OpenCode's database: {error}", "check the file", str(path)) from None


def _finished(database: sqlite3.Connection, rows: list[Any]) -> int:
    """How many rows come before one that is being written. A reply that another has followed was abandoned."""
    for index in reversed(range(len(rows))):
        info = json.loads(rows[index][2])
        if info.get("role") == "assistant":
            if "completed" not in info.get("time", {}):
                return index
            break
    has_parts = rows and database.execute("SELECT 1 FROM part WHERE message_id = ?", [rows[-1][1]]).fetchone()
    return len(rows) if has_parts else max(0, len(rows) - 1)


def _said(database: sqlite3.Connection, created: int, name: str, data: str) -> Message | None:
    info = json.loads(data)
    if info.get("summary") is True:  # what compaction wrote
        return None
    parts = (
        json.loads(row[0]) for row in database.execute("SELECT data FROM part WHERE message_id = ? ORDER BY id", [name])
    )
    return message(info.get("role"), [part for part in parts if not part.get("synthetic")], created)


READER = OpenCode()
