"""The source's files on disk, within limits and within the project."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings, InputError, Problem, bad_input
from agnostic_ai.base.files import TEMP_SUFFIX
from agnostic_ai.base.resources import resource
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.globs import is_recordable_name
from agnostic_ai.model.spec import Asset

MAX_SPEC_BYTES = 2 * 2**20
MAX_ASSET_BYTES = 64 * 2**20
_LITTER = {".git", ".DS_Store", "__pycache__", "Thumbs.db", "desktop.ini", "Icon\r"}


class Reader:
    # This is the error for a path that leads outside.
    outside = Problem(
        "this path leads out of the project", "copy the files in, or name the folder under `sources` in the manifest"
    )

    def __init__(self, workspace: Workspace, findings: Findings) -> None:
        self.workspace = workspace
        self.findings = findings
        self.builtins = resource("builtins")
        self.named_folders = [self.builtins.resolve()]  # may lie outside the project
        self.visited: set[str] = set()

    def label(self, path: Path) -> str:
        if self.builtins in path.parents:
            return f"builtin:{path.relative_to(self.builtins).as_posix()}"
        return self.workspace.label(path)

    def exists(self, path: Path) -> bool:
        return inputs.lexists(path)

    def check_inside(self, path: Path) -> None:
        """A link in a stranger's pull request must not copy a private file into an output."""
        self.visited.add(inputs.real_path(path))
        if self.workspace.is_global or self.workspace.contains(path):
            return
        if not any(path.resolve().is_relative_to(folder) for folder in self.named_folders):
            raise InputError(self.outside._replace(file=self.label(path)))

    def asset(self, path: Path | str, label: str, limit: int = MAX_ASSET_BYTES) -> Asset:
        try:
            status = os.stat(path)
            if not stat.S_ISREG(status.st_mode):
                raise bad_input("this is not a regular file", "replace it with one", label)
            if status.st_size > limit:
                raise bad_input(f"larger than the limit of {limit >> 20} MiB", "split it or move it out", label)
            with open(path, "rb", buffering=0) as file:
                data = file.read()
            inputs.note_file(path, data, status.st_mode)
            return Asset(label, data, status.st_mode & 0o777)
        except OSError as error:
            raise bad_input(f"cannot be read ({error.strerror})", "check the path and its permissions", label) from None

    def text(self, path: Path | str, label: str) -> str:
        return read_text(self.asset(path, label, MAX_SPEC_BYTES).data, label)

    def assets(self, folder: Path) -> dict[str, Asset]:
        found, label = {}, self.label(folder)
        for name in self.files(folder):
            with self.findings.collecting():
                found[name] = self.asset(os.path.join(folder, name), f"{label}/{name}")
        return found

    def files(self, folder: Path) -> list[str]:
        """Every file beneath the folder, as sorted relative paths."""
        with self.findings.collecting():
            if inputs.lexists(folder):
                self.check_inside(folder)
                return sorted(self._walk(str(folder), "", (inputs.real_path(folder),)))
        return []

    def _walk(self, folder: str, prefix: str, above: tuple[str, ...]) -> Iterator[str]:
        try:
            entries = [entry for entry in inputs.scan(folder) if not _is_litter(entry.name)]
        except OSError as error:
            label = self.label(Path(folder))
            raise bad_input(f"cannot be listed ({error.strerror})", "make it a readable folder", label) from None
        for entry in entries:
            with self.findings.collecting():
                real = os.path.join(above[-1], entry.name)
                if entry.is_symlink():
                    self.check_inside(Path(entry.path))
                    real = inputs.real_path(entry.path)
                if not is_recordable_name(entry.name):
                    self.refuse(entry.path, "the name holds a control character or is not UTF-8", "rename it")
                elif not os.path.isdir(entry) if entry.is_symlink() else not entry.is_dir():
                    yield prefix + entry.name
                elif real in above:
                    self.refuse(entry.path, "this link leads back to a folder above it", "remove it")
                else:
                    yield from self._walk(entry.path, f"{prefix}{entry.name}/", (*above, real))

    def refuse(self, path: str, message: str, remedy: str) -> None:
        self.findings.errors.append(Problem(message, remedy, ascii(self.label(Path(path)))[1:-1]))


def _is_litter(name: str) -> bool:
    """Whether the file was left by the system, an editor or a run of ours that was killed."""
    return name in _LITTER or name.startswith(".#") or name.endswith(TEMP_SUFFIX)
