"""What an import writes, and what it has to say."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from agnostic_ai.model.target import Target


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
        self.differences: list[Remark] = []  # Both versions of these are kept.
        self.notes: list[Remark] = []  # These were taken, but will not work quite as they did.
        self.left: list[Remark] = []  # These stay where they are, and stay the user's.
        self.conflicts: list[Remark] = []  # These edits could not be taken into the source.
        self.ignored: list[str] = []  # These files were taken into the shared source, though git ignores them.
        self.moved: list[str] = []  # The next sync removes these files, since their content goes elsewhere.
        self.suggested_targets: list[str] = []  # These harnesses have files here, but the manifest omits them.
        self.variables: list[Variable] = []


def names(targets: tuple[Target, ...]) -> tuple[str, ...]:
    return tuple(target.name for target in targets)
