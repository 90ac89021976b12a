"""Long-term entries: `entries/<role>/<category>.md`, append-only.

    - [2026-03-01] use pnpm, not npm <!-- id:1f0c9a2e -->
    - [2026-04-12] use npm, not pnpm <!-- id:77b1d3c0 supersedes:1f0c9a2e tags:build -->

An entry is one whole line, and no line depends on where it stands, so git's `merge=union` cannot damage a file.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import locked
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import checked_name, checked_text, normal, same_name, short_hash, today

HEADER = "<!-- agnostic-ai entries v1: one line an entry; append, do not reorder -->"
_PLAIN = re.compile(r"- \[(\d{4}-\d\d-\d\d)\] ([^\s<&][^<&]*) <!-- id:(\w+) -->")
_DATED = re.compile(r"\[(\d{4}-\d\d-\d\d)\] *")


class Entry(NamedTuple):
    id: str
    role: str
    category: str
    text: str
    date: str
    path: Path
    line: int
    tags: tuple[str, ...] = ()
    superseded_by: str = ""  # This is the id of the line that replaced or retired the entry.


class NewEntry(NamedTuple):
    text: str
    date: str = ""
    tags: Sequence[str] = ()
    supersedes: str = ""


def parse_entries(text: str, path: Path) -> list[Entry]:
    """Every entry, superseded ones too. A hand-written `- text` line is one, with the lines indented under it."""
    role, category = path.parent.name, path.stem
    entries: list[Entry] = []
    replaced: dict[str, str] = {}
    continues = False
    for number, line in enumerate(text.split("\n"), 1):
        if plain := _PLAIN.fullmatch(line):  # Nearly every line of a large file has this form.
            entries.append(Entry(plain[3], role, category, plain[2], plain[1], path, number))
            continues = True
            continue
        if not line.startswith(("- ", "* ")):
            continues = continues and line.startswith((" ", "\t")) and bool(line.strip())
            if continues:
                entries[-1] = entries[-1]._replace(text=f"{entries[-1].text}\n{line.strip()}")
            continue
        body, marks = _split_marks(line[2:].strip())
        entry = _parse_entry(body, marks, path, number)
        if old := marks.get("supersedes") or marks.get("retires"):
            replaced[old] = entry.id
        continues = bool(entry.text) and "retires" not in marks
        if continues:
            entries.append(entry)
    for place, entry in enumerate(entries):
        if entry.id in replaced:
            entries[place] = entry._replace(superseded_by=replaced[entry.id])
    return entries


def _parse_entry(body: str, marks: dict[str, str], path: Path, line: int) -> Entry:
    """A line that was written by hand may lack its date and its id."""
    role, category = path.parent.name, path.stem
    date = ""
    if dated := _DATED.match(body):
        date, body = dated[1], body[dated.end() :]
    text = unfold(body)
    name = marks.get("id") or short_hash(role, category, normal(text), "0")
    tags: tuple[str, ...] = ()
    if "tags" in marks:
        tags = tuple(marks["tags"].split(","))
    return Entry(name, role, category, text, date, path, line, tags)


def fold(text: str) -> str:
    """Any text as one line, which Markdown shows as it was written."""
    return re.sub(r"<(?=br>|!--)", "&lt;", re.sub(r"&(?=lt;|amp;)", "&amp;", text)).replace("\n", "<br>")


def unfold(line: str) -> str:
    return line.replace("<br>", "\n").replace("&lt;", "<").replace("&amp;", "&")


def entry_paths(stores: Stores, role: str = "", category: str = "") -> list[Path]:
    if not stores.allows("project", stores.entries):
        return []
    return [
        path
        for path in sorted(stores.entries.glob("*/[!.]*.md"))
        if same_name(role, path.parent.name) and same_name(category, path.stem)
        if path.is_file() and stores.allows("project", path)
    ]


def read_entries(stores: Stores, role: str = "", category: str = "") -> list[Entry]:
    paths = entry_paths(stores, role, category)
    return [entry for path in paths for entry in parse_entries(stores.read("project", path), path)]


def find_entry(stores: Stores, name: str) -> Entry:
    for path in entry_paths(stores):
        for entry in parse_entries(stores.read("project", path), path):
            if entry.id == name.lower():
                return entry
    raise bad_input(f"no entry has the id `{name}`", "see `agnostic-ai memory list --role ROLE`")


def find_live_entry(stores: Stores, name: str) -> Entry:
    entry = find_entry(stores, name)
    if entry.superseded_by:
        raise bad_input(f"{entry.id} is superseded already", f"see `agnostic-ai memory list --role {entry.role}`")
    return entry


def store_entries(stores: Stores, role: str, category: str, drafts: Iterable[NewEntry]) -> list[tuple[Entry, bool]]:
    """Append in one write. Each draft gives its entry and whether that is new: a repeat gives the stored one."""
    checked = [draft._replace(text=checked_text(draft.text), tags=_checked_tags(draft.tags)) for draft in drafts]
    return append_entries(stores, role, category, checked)


def append_entries(stores: Stores, role: str, category: str, drafts: Sequence[NewEntry]) -> list[tuple[Entry, bool]]:
    """As `store_entries`, for text that is in the store already and so cannot be refused."""
    role, category = checked_name(role, "role"), checked_name(category, "category")
    usual = stores.entries / role / f"{category}.md"
    path = next(iter(entry_paths(stores, role, category)), usual)
    with locked(stores.shared_folder(path.parent)):
        lines = stores.read("project", path).removesuffix("\n").split("\n")
        if not any(lines):
            lines = [HEADER]
        known, size = parse_entries("\n".join(lines), path), len(lines)
        live = {normal(entry.text): entry for entry in known if not entry.superseded_by}
        used = {entry.id for entry in known}
        results = []
        for draft in drafts:
            key = normal(draft.text)
            if (same := live.get(key)) and same.id != draft.supersedes:
                if draft.supersedes:
                    lines.append(_retirement(draft.supersedes, f"replaced by {same.id}"))
                results.append((same, False))
                continue
            names = (short_hash(role, category, key, str(attempt)) for attempt in range(len(used) + 1))
            name, date = next(name for name in names if name not in used), draft.date or today()
            marks = {"id": name, "supersedes": draft.supersedes, "tags": ",".join(draft.tags)}
            lines.append(_line(date, draft.text, marks))
            live[key] = Entry(name, role, category, draft.text, date, path, len(lines), tuple(draft.tags))
            used.add(name)
            results.append((live[key], True))
        if len(lines) > size:
            stores.write("project", path, "\n".join(lines) + "\n")
    return results


def retire_entry(stores: Stores, entry: Entry, reason: str = "") -> None:
    """Mark an entry as no longer true, with nothing in its place."""
    line = _retirement(entry.id, checked_text(reason or "no longer true", "the reason"))
    with locked(Path(os.path.realpath(entry.path.parent))):
        stores.write("project", entry.path, stores.read("project", entry.path).removesuffix("\n") + f"\n{line}\n")


def _retirement(name: str, reason: str) -> str:
    return _line(today(), f"Retired {name}: {reason}", {"id": short_hash(name, reason), "retires": name})


def _line(date: str, text: str, marks: dict[str, str]) -> str:
    return f"- [{date}] {fold(text)} <!-- {' '.join(f'{key}:{value}' for key, value in marks.items() if value)} -->"


def _split_marks(line: str) -> tuple[str, dict[str, str]]:
    text, found, comment = line.rpartition(" <!-- id:")
    if not found or not comment.endswith("-->"):
        return line, {}
    return text, {key: value for key, _, value in (mark.partition(":") for mark in f"id:{comment[:-3]}".split())}


def _checked_tags(tags: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(checked_name(tag, "tag") for tag in tags))
