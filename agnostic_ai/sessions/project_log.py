"""The project log: a tracked file for each handoff, so that branches merge and other clones see the story."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base.files import write_atomic
from agnostic_ai.formats.markdown.frontmatter import markdown
from agnostic_ai.memory.conversations import safe_name
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import one_line, short_hash
from agnostic_ai.sessions.handoffs import FINISHED, FORMAT, Handoff, read_handoff
from agnostic_ai.sessions.sections import DONE, GOAL, NEXT


def add_entry(stores: Stores, handoff: Handoff) -> Path:
    """The same handoff always gives the same file. Open decisions, gotchas and paths stay personal."""
    kind = kind_of(handoff)
    fields = {"format": FORMAT} | {key: getattr(handoff, key) for key in ("tool", "date", "branch", "head", "pivot")}
    if handoff.status == FINISHED:
        fields["status"] = FINISHED
    text = markdown({key: value for key, value in fields.items() if value}, _body(handoff))
    # The handoff's number orders the entries of one second; the hash keeps two clones' entries apart.
    when, number = handoff.date[:19].replace(":", ""), handoff.path.name.partition("-")[0].lstrip("0").zfill(4)
    name = f"{when}-{number}-{safe_name(handoff.branch)}-{kind or 'handoff'}-{short_hash(text, length=4)}.md"
    path = stores.shared_folder(stores.log) / name
    write_atomic(path, text.encode(), durable=True)
    return path


def kind_of(handoff: Handoff) -> str:
    """The kind is `done`, `pivot`, or empty for an ordinary handoff."""
    if handoff.status == FINISHED:
        return "done"
    if handoff.pivot:
        return "pivot"
    return ""


def _body(handoff: Handoff) -> str:
    sections = handoff.sections
    title = one_line(sections.get(GOAL, [f"Work on {handoff.branch}"])[0], 200)
    if kind := kind_of(handoff):
        title = f"{kind.title()}: {title}"
    lines = [f"# {title}"]
    for name in (DONE, NEXT):
        if name in sections and handoff.status != FINISHED:
            lines += ["", f"## {name}", "", *(f"- {item}" for item in sections[name])]
    return "\n".join(lines)


def entries(stores: Stores, branch: str | None = None, kind: str = "") -> Iterator[Handoff]:
    """Newest first, and read only as they are needed."""
    if not (stores.log.is_dir() and stores.allows("project", stores.log)):
        return
    parts = [f"-{part}-" for part in (branch and safe_name(branch), kind) if part]
    for name in sorted(os.listdir(stores.log), reverse=True):
        if name.endswith(".md") and name[0].isdigit() and all(part in name for part in parts):
            entry = read_handoff(stores, stores.log / name, "project")
            if entry and branch in (None, entry.branch):
                yield entry


def headline(entry: Handoff) -> str:
    return one_line(entry.body.partition("\n")[0].lstrip("# "), 200)
