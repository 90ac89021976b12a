"""agent-cerebro: the valid rows of `memory.sqlite3` as entries, and each `<role>.md` as that role's notes."""

from __future__ import annotations

import json
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.personal import tool_home
from agnostic_ai.memory.entries.store import parse_entries
from agnostic_ai.memory.sources.reading import Surroundings, text_of
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.wording import as_name, date_or_empty

_COLUMNS = ("id", "role", "category", "text", "tags", "created_at", "invalidated_at", "superseded_by")


def places(around: Surroundings) -> list[Path]:
    return [tool_home("AGENT_CEREBRO_HOME", ".agent-cerebro")]


def read(around: Surroundings, place: Path) -> Iterator[Proposal]:
    paths = [place]
    if not place.is_file():
        paths = [*place.glob("memory.sqlite3"), *sorted(place.glob("[!.]*.md"))]
    for path in paths:
        if path.suffix != ".md":
            yield from _entries(path)
            continue
        for note in parse_entries(text_of(path), path):
            yield Proposal(note.text, "", f"{path}:{note.line}", "note", role=as_name(path.stem), date=note.date)


def _entries(path: Path) -> Iterator[Proposal]:
    for number, role, category, text, tags, created, invalidated, successor in _rows(path):
        if text and not invalidated and not successor:
            yield Proposal(
                str(text),
                reason=f"{path}, row {number}",
                action="store",
                role=as_name(role),
                category=as_name(category),
                tags=",".join(map(as_name, _tags(tags))),
                date=date_or_empty(str(created)[:10]),
            )


def _rows(path: Path) -> list[tuple[str, ...]]:
    """From a copy, since even a read-only connection leaves files beside a database in WAL mode."""
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("", "-wal", "-journal"):
            if Path(f"{path}{suffix}").is_file():
                shutil.copyfile(f"{path}{suffix}", Path(folder, f"copy{suffix}"))
        try:
            with closing(sqlite3.connect(Path(folder, "copy"))) as connection:
                has = {row[1] for row in connection.execute("PRAGMA table_info(entries)")}
                columns = [name if name in has or name == "text" else "NULL" for name in _COLUMNS]
                return connection.execute(f"SELECT {', '.join(columns)} FROM entries ORDER BY 6, 1").fetchall()
        except sqlite3.Error as error:
            raise bad_input(
                f"this is no agent-cerebro store ({error})", "name its `memory.sqlite3`", str(path)
            ) from None


def _tags(stored: str | None) -> list[str]:
    try:
        tags = json.loads(stored or "[]")
    except (TypeError, ValueError):
        return []
    return [str(tag) for tag in tags if tag] if isinstance(tags, list) else []
