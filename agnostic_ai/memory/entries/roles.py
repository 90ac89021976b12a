"""A role's notes: one short file that its agent reads whole. The oldest notes move to the long-term entries."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.files import locked
from agnostic_ai.memory.entries.store import Entry, NewEntry, append_entries, fold, parse_entries
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import checked_name, checked_text, normal, same_name, today

MAX_LINES = 80
OVERFLOW = "notes"  # This category takes the notes that no longer fit.


class Noted(NamedTuple):
    path: Path
    added: list[str]
    earlier: list[Entry]  # These notes were there before.
    moved: int


def role_paths(stores: Stores) -> list[Path]:
    if not stores.allows("project", stores.roles):
        return []
    paths = sorted(stores.roles.glob("[!.]*.md"))
    return [path for path in paths if path.is_file() and stores.allows("project", path)]


def read_notes(stores: Stores, path: Path) -> list[Entry]:
    return [
        note._replace(role=path.stem, category=OVERFLOW) for note in parse_entries(stores.read("project", path), path)
    ]


def add_notes(stores: Stores, role: str, drafts: Sequence[NewEntry]) -> Noted:
    """Add those that are no repeats, and bring the file back to its limit."""
    role = checked_name(role, "role")
    drafts = [draft._replace(text=checked_text(draft.text)) for draft in drafts]
    with locked(stores.shared_folder(stores.roles)):
        path = next((path for path in role_paths(stores) if same_name(role, path.stem)), stores.roles / f"{role}.md")
        before = stores.read("project", path)
        lines = [f"# {role}", ""]
        if before.strip():
            lines = before.rstrip("\n").split("\n")
        earlier = read_notes(stores, path)
        known, added = {normal(note.text) for note in earlier}, []
        for draft in drafts:
            if normal(draft.text) not in known:
                known.add(normal(draft.text))
                added.append(draft.text)
                lines.append(f"- [{draft.date or today()}] {fold(draft.text)}")
        lines, overflow = _split_overflow(lines, path)
        if overflow:  # The entries are stored first, so that a kill between the two writes loses nothing.
            append_entries(stores, role, OVERFLOW, overflow)
        if (after := "\n".join(lines) + "\n") != before:
            stores.write("project", path, after)
    return Noted(path, added, earlier, len(overflow))


def _split_overflow(lines: list[str], path: Path) -> tuple[list[str], list[NewEntry]]:
    """Dated notes go first, oldest first; then undated ones; then, in a file of mostly prose, its first lines."""
    gone: set[int] = set()
    moved = []
    notes = parse_entries("\n".join(lines), path)
    if notes and notes[-1].line == len(lines):
        notes.pop()  # The note that was just added stays.
    for note in sorted(notes, key=lambda note: (not note.date, note.date, note.line)):
        if len(lines) - len(gone) > MAX_LINES:
            moved.append(NewEntry(note.text, note.date))
            gone.update(_places_of(note, lines))
    kept = [line for place, line in enumerate(lines) if place not in gone]
    if (excess := len(kept) - MAX_LINES) > 0:
        prose = "\n".join(kept[1 : excess + 1]).strip()
        if prose:
            moved.append(NewEntry(prose))
        del kept[1 : excess + 1]
    return kept, moved


def _places_of(note: Entry, lines: list[str]) -> range:
    """The indexes of the note's line, and of the lines that are indented under it."""
    end = note.line
    while end < len(lines) and lines[end].startswith((" ", "\t")) and lines[end].strip():
        end += 1
    return range(note.line - 1, end)
