"""Codex's memories: `MEMORY.md` in groups, each for some folders, and `memory_summary.md` about the user."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import memory as api

SUMMARY = "memory_summary.md"
_BOOKKEEPING = r"(?i)rollout_summary_files|keywords|what.s in memory"


def places(around: api.Surroundings) -> list[Path]:
    return [around.in_home("memories")]


def read(around: api.Surroundings, place: Path) -> Iterator[api.Proposal]:
    paths = [place]
    if not place.is_file():
        paths = [place / "MEMORY.md", place / SUMMARY]
    for path in paths:
        scope = "global" if path.name == SUMMARY else "personal"
        for item in _about_this_project(around, path):
            text = re.sub(r"(?: ?\[Task \d+\])+$", "", item.text)
            yield api.as_fact(path, item._replace(text=text), scope, _type_of(item))


def _about_this_project(around: api.Surroundings, path: Path) -> Iterator[api.Statement]:
    """A group's `applies_to` line names the folders that the rest of the group is about."""
    roots = "|".join(re.escape(str(root)) for root in around.project_roots())
    other_groups = set()
    for item in api.items_of(path):
        if applies := re.search(r"(?m)^applies_to:(.*)", item.text):
            if "cwd=" in applies[1] and not re.search(rf"(?:{roots})(?![\w.-])", applies[1]):
                other_groups.add(item.headings[:1])
        elif item.headings[:1] not in other_groups and not _is_bookkeeping(item):
            yield item


def _is_bookkeeping(item: api.Statement) -> bool:
    if re.match(r"scope:|v\d+$", item.text):
        return True
    return any(re.fullmatch(_BOOKKEEPING, heading) for heading in item.headings)


def _type_of(item: api.Statement) -> str:
    if any(heading.lower().startswith("user") for heading in item.headings):
        return "user"
    return "project"
