"""What the tools' layouts have in common."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import Git
from agnostic_ai.base.personal import main_checkout
from agnostic_ai.formats import jsonc
from agnostic_ai.formats.text import read_text
from agnostic_ai.memory.facts.index import INDEX, parse_pointer
from agnostic_ai.memory.facts.store import TYPES, parse_fact
from agnostic_ai.memory.header import split_header
from agnostic_ai.memory.items import Statement, split_items
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.wording import is_date, slug


def project_roots(stores: Stores) -> list[Path]:
    """The paths by which another tool may know this project."""
    main = main_checkout(stores.workspace).root
    return list(dict.fromkeys([stores.workspace.root, main, Git(main).top or main]))


def text_of(path: Path) -> str:
    return read_text(path.read_bytes(), str(path)) if path.is_file() else ""


def settings_of(path: Path) -> dict[str, Any]:
    """Empty if the file does not parse: it only helps to find the memory, which `--from` can name."""
    try:
        data = jsonc.parse(text_of(path) or "{}", str(path))
    except InputError:
        return {}
    return data if isinstance(data, dict) else {}


def items_of(path: Path) -> Iterator[Statement]:
    _, body, line = split_header(text_of(path), str(path))
    return split_items(body, line)


def as_fact(path: Path, item: Statement, scope: str, kind: str = "") -> Proposal:
    return Proposal(item.text, reason=f"{path}:{item.line}", scope=scope, type=kind)


def indexed_folder(place: Path) -> Iterator[Proposal]:
    """An index with a file a topic. What the index says in place, with no file, is a fact as well."""
    paths = [place] if place.is_file() else sorted(place.rglob("*.md"))
    for path in paths:
        if path.name == INDEX:
            for item in items_of(path):
                pointer = parse_pointer(f"- {item.text}")
                if not pointer or not pointer.target.endswith(".md") or "://" in pointer.target:
                    yield as_fact(path, item, "personal", "project")
        elif (fact := parse_fact(text_of(path), path)).body or fact.description:
            yield Proposal(
                fact.body or fact.description,
                reason=f"{path}:{fact.body_line}",
                scope="personal",
                name=slug(fact.name)[:80].strip("-"),
                description=fact.description,
                type=fact.type if fact.type in TYPES else "project",
                expires=fact.expires if is_date(fact.expires) else "",
            )
