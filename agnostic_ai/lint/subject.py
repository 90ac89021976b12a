"""What the checks look at: the specs as they were typed, and the project's files."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.spec import LOCAL, PROJECT, Source, Spec

_NOT_THE_PROJECTS = (".git", "node_modules", ".venv")


class Mistake(NamedTuple):
    check: str
    problem: Problem


class Subject:
    def __init__(self, workspace: Workspace, source: Source) -> None:
        self.workspace = workspace
        self.source = source
        self.git = Git(workspace.root)
        every = {spec.file: spec for spec in (*source.personal.specs, *source.shared.specs)}
        self.specs = [spec for spec in every.values() if not spec.fields.get("disabled")]

    def own(self, *kinds: str) -> Iterator[Spec]:
        """The specs of these kinds, or of any, that the user can mend. A pack's and a builtin's are not among them."""
        for spec in self.specs:
            if spec.layer in (PROJECT, LOCAL) and (not kinds or spec.kind in kinds):
                yield spec

    def typed_text(self, spec: Spec) -> str:
        """The spec's file, whose lines a message can name. A pack's spec may have only its body."""
        try:
            data = read_bytes(self.workspace.root / spec.file.removeprefix("~/"))
            return spec.body if data is None else read_text(data, spec.file)
        except InputError:
            return spec.body

    def line_with(self, spec: Spec, text: str, field: str = "") -> int:
        """The first line that holds the text, from the field's line on."""
        first = spec.lines.get((field,), 1)
        lines = self.typed_text(spec).split("\n")
        return next((number for number in range(first, len(lines) + 1) if text in lines[number - 1]), first)

    @cached_property
    def files(self) -> list[str]:
        """The project's files, without those that git ignores."""
        if self.git.top:
            return os.fsdecode(self.git.run("ls-files", "-zco", "--exclude-standard")).split("\0")[:-1]
        found = []
        for top, folders, names in os.walk(self.workspace.root):
            folders[:] = [name for name in folders if name not in _NOT_THE_PROJECTS]
            found += [self.workspace.label(Path(top, name)) for name in names]
        return found

    def may_exist(self, path: str) -> bool:
        """Whether the file is there, or is one that a build or an install may make."""
        if path.startswith(("../", "/")) or os.path.lexists(self.workspace.root / path):
            return True
        return not set(_NOT_THE_PROJECTS).isdisjoint(path.split("/")) or bool(self.git.ignored([path]))
