"""Reads handoffs: the numbered files that `handoff write` saves, and notes written without the program."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import Git
from agnostic_ai.memory.conversations import safe_name
from agnostic_ai.memory.stores import Stores
from agnostic_ai.sessions.checkout import former_names
from agnostic_ai.sessions.clock import seconds_of, stamp, stamp_of
from agnostic_ai.sessions.sections import GOAL, split_sections

FORMAT = 1
FOLDER = "handoffs"
LOOSE = "HANDOFF.md"
DIGITS = 6
OPEN, FINISHED = "open", "done"


class Handoff(NamedTuple):
    """A handoff, or an entry of the project log, which has the same header."""

    path: Path
    body: str
    tool: str = ""
    date: str = ""
    branch: str = ""
    head: str = ""
    worktree: str = ""
    status: str = OPEN
    goal: str = ""  # If the body names no goal, it is taken over from the branch's last handoff.
    pivot: str = ""

    @property
    def sections(self) -> dict[str, list[str]]:
        return ({GOAL: [self.goal]} if self.goal else {}) | split_sections(self.body)

    @property
    def title(self) -> str:
        sections = self.sections
        return next(iter(sections.get(GOAL) or next(iter(sections.values()), [])), "")


HEADER = Handoff._fields[2:]


def file_name(number: int, branch: str) -> str:
    """The number orders handoffs whatever the clock does, and the branch spares a reader from opening the others."""
    return f"{number:0{DIGITS}}-{safe_name(branch)}.md"


def numbered_names(stores: Stores) -> list[str]:
    """Newest first."""
    return sorted(filter(_is_numbered, _names(stores)), reverse=True)


def read_handoff(stores: Stores, path: Path, scope: str = "personal") -> Handoff | None:
    """None if it is missing, empty or no text."""
    from agnostic_ai.memory.header import split_header

    try:
        text = stores.read(scope, path)
    except InputError:
        return None
    if not (body := text.strip()):
        return None
    fields: dict[str, Any] = {}
    with suppress(InputError):
        fields, body, _ = split_header(text, path.name)
    if "format" not in fields:
        loose, body = _loose_header(body)
        fields |= loose
    values = {key: str(fields[key]) for key in HEADER if fields.get(key)}
    return Handoff(path, body, **values | {"date": stamp_of(values.get("date")) or stamp(path.stat().st_mtime)})


def all_handoffs(stores: Stores, here: str) -> list[Handoff]:
    """Newest first. `here` is the branch of a note that names none."""
    saved = (read_handoff(stores, stores.personal / FOLDER / name) for name in numbered_names(stores))
    return _in_order(list(filter(None, saved)), list(_loose(stores, here)))


def newest(stores: Stores, here: str, branch: str | None = None) -> dict[str, Handoff]:
    """Each branch's newest handoff, or one branch's, with the most recent branch first."""
    saved: dict[str, Handoff] = {}
    former = former_names(Git(stores.workspace.root), branch or here)
    wanted = {f"{safe_name(name)}.md" for name in (branch, *former) if name}
    for name in numbered_names(stores):
        ending = name[DIGITS + 1 :]
        is_needed = ending not in saved and (branch is None or ending in wanted)
        if is_needed and (found := read_handoff(stores, stores.personal / FOLDER / name)):
            saved[ending] = found
    by_branch: dict[str, Handoff] = {}
    for handoff in _in_order(list(saved.values()), list(_loose(stores, here))):
        if handoff.branch in former and seconds_of(handoff.date) <= former[handoff.branch]:
            handoff = handoff._replace(branch=branch or here)
        if branch in (None, handoff.branch):
            by_branch.setdefault(handoff.branch, handoff)
    return by_branch


def _in_order(saved: list[Handoff], loose: list[Handoff]) -> list[Handoff]:
    """A loose note takes its place by the time of its file, since a model seldom knows the hour."""
    ordered = list(saved)
    for note in loose:
        written = note.path.stat().st_mtime_ns
        older = (index for index, other in enumerate(ordered) if other.path.stat().st_mtime_ns < written)
        ordered.insert(next(older, len(ordered)), note)
    return ordered


def _loose(stores: Stores, here: str) -> Iterator[Handoff]:
    names = (name for name in _names(stores) if not _is_numbered(name) and not name.endswith(".auto.md"))
    places = {stores.personal / FOLDER / name: "personal" for name in names}
    places |= {stores.workspace.local / LOOSE: "project", stores.personal / LOOSE: "personal"}
    for path, scope in places.items():
        if path.is_file() and (found := read_handoff(stores, path, scope)):
            yield found._replace(branch=found.branch or here)


def _loose_header(text: str) -> tuple[dict[str, str], str]:
    """`tool: gemini | date: ... | branch: ... | head: ...` near the top."""
    lines = text.split("\n")
    fields: dict[str, str] = {}
    for line in lines[:4]:
        if re.match(r"(?:tool|date|branch|worktree):", line):
            pairs = (pair.partition(":") for pair in line.split("|"))
            fields |= {key.strip(): value.strip(" `") for key, _, value in pairs}
            lines.remove(line)
    return fields, "\n".join(lines)


def _names(stores: Stores) -> list[str]:
    folder = stores.personal / FOLDER
    names = os.listdir(folder) if folder.is_dir() and stores.allows("personal", folder) else []
    return [name for name in names if name.endswith(".md") and name[0] != "."]


def _is_numbered(name: str) -> bool:
    return name[:DIGITS].isdecimal() and name[DIGITS : DIGITS + 1] == "-"
