"""What the tools' layouts have in common."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.git import Git
from agnostic_ai.base.personal import main_checkout
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.formats import jsonc
from agnostic_ai.formats.text import read_text
from agnostic_ai.memory.facts.index import INDEX, parse_pointer
from agnostic_ai.memory.facts.store import TYPES, Fact, parse_fact
from agnostic_ai.memory.header import split_header
from agnostic_ai.memory.items import Statement, split_items, with_heading
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.wording import date_or_empty, slug
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import At, Target
from agnostic_ai.native.locations import resolve_locations


class Surroundings(NamedTuple):
    """What a reader may ask about the project, and about the harness's folder on this machine."""

    workspace: Workspace
    target: Target | None

    @property
    def root(self) -> Path:
        return self.workspace.root

    def project_roots(self) -> list[Path]:
        """The paths by which another tool may know this project."""
        main = main_checkout(self.workspace).root
        return list(dict.fromkeys([self.root, main, Git(main).top or main]))

    def in_home(self, name: str) -> Path:
        """A path under the target's `Home`, just where `sync --global` would find it after `relocate`."""
        assert self.target
        paths = Paths(Manifest("", {}), resolve_locations(home_workspace(), [self.target]))
        path = paths.named_path(self.target, At(None, name))
        if path is None:
            raise bad_input(f"`{self.target.name}` declares no home folder", "name its memory with --from")
        return Path(path)

    def is_in_project(self, name: str) -> bool:
        """Whether the path stays in the project once links are followed."""
        return self.workspace.contains(self.root / name)

    def is_users_own(self, name: str) -> bool:
        """Whether a project file cannot have come with the checkout: it is no link, and git does not track it."""
        path = self.root / name
        return os.path.realpath(path) == str(path) and name not in Git(self.root).tracked


def text_of(path: Path) -> str:
    if not path.is_file():
        return ""
    return read_text(path.read_bytes(), str(path))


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
    return Proposal(item.text, reason=f"{path}:{item.line}", scope=scope, type=kind, description=with_heading(item))


def indexed_folder(place: Path) -> Iterator[Proposal]:
    """An index with a file a topic. What the index says in place, with no file, is a fact as well."""
    paths = [place]
    if not place.is_file():
        paths = sorted(place.rglob("[!.]*.md"))
    for path in paths:
        if path.name == INDEX:
            yield from _written_in_index(path)
        elif (fact := parse_fact(text_of(path), path)).body or fact.description:
            yield _as_proposal(fact)


def _written_in_index(path: Path) -> Iterator[Proposal]:
    for item in items_of(path):
        pointer = parse_pointer(f"- {item.text}")
        if not pointer or not pointer.target.endswith(".md") or "://" in pointer.target:
            yield as_fact(path, item, "personal", "project")


def _as_proposal(fact: Fact) -> Proposal:
    return Proposal(
        fact.body or fact.description,
        reason=f"{fact.path}:{fact.body_line}",
        scope="personal",
        name=slug(fact.name)[:80].strip("-"),
        description=fact.description,
        type=fact.type if fact.type in TYPES else "project",
        expires=date_or_empty(fact.expires),
    )
