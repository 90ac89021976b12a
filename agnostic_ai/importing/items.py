"""What the readers find, and what an import has to say."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.model.target import Json, Target
from agnostic_ai.sync.planning.adopt_imported import Claim
from agnostic_ai.sync.state.disk import OnDisk


class Item(NamedTuple):
    """One rule, skill, agent, command, hook or server."""

    kind: str
    name: str
    origin: str  # its file, as messages show it
    fields: Json  # in the source's words
    body: str = ""
    native: Json = {}  # in the harness's words
    assets: Mapping[str, OnDisk] = {}
    owners: tuple[Target, ...] = ()  # the harnesses that must keep it as it is; none if it comes from a converter
    claims: tuple[Claim, ...] = ()
    is_generated: bool = False  # an output whose spec is gone
    place: str = ""  # Sync must keep the item at this path.
    package: str = ""  # The item was found in a harness's folder inside this subfolder.
    frontmatter: str = ""  # This is the text as it was written, with its comments.


class Remark(NamedTuple):
    origin: str
    message: str

    def __str__(self) -> str:
        return f"{self.origin}: {self.message}"


class Write(NamedTuple):
    path: Path
    label: str
    before: bytes | None
    after: bytes
    mode: int | None
    origins: list[str]

    @property
    def action(self) -> str:
        return "create" if self.before is None else "update"


class Variable(NamedTuple):
    """Stands for a secret that was written out."""

    name: str
    server: str
    origin: str


class Report:
    def __init__(self) -> None:
        self.differences: list[Remark] = []  # both versions are kept
        self.notes: list[Remark] = []  # taken, but it will not work quite as it did
        self.left: list[Remark] = []  # stays where it is, and stays the user's
        self.conflicts: list[Remark] = []  # edits that could not be taken back
        self.ignored: list[str] = []  # taken into the shared source, though git ignores them
        self.moved: list[str] = []  # The next sync removes these files, since their content goes elsewhere.
        self.suggested_targets: list[str] = []  # These harnesses have files here, but the manifest omits them.
        self.variables: list[Variable] = []


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.lower()).strip("-")


def file_name(text: str) -> str:
    """The text as a name that every system accepts."""
    return re.sub(r'[\x00-\x1f/\\:*?"<>|]+', "-", text).strip("-. ")[:100] or "unnamed"


def names(targets: tuple[Target, ...]) -> tuple[str, ...]:
    return tuple(target.name for target in targets)
