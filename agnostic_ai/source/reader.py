"""The source's files on disk, within limits and within the project."""

import os
import stat
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.approvals import REMEDY, Request
from agnostic_ai.base.boundary import OUTSIDE, Boundary
from agnostic_ai.base.errors import Findings, Problem, bad_input
from agnostic_ai.base.file_names import (
    DOWNLOAD_IT,
    NOT_DOWNLOADED,
    composed,
    first_difference,
    git_move,
    is_placeholder,
    placeholder_of,
)
from agnostic_ai.base.git_index import GitIndex
from agnostic_ai.base.litter import is_litter
from agnostic_ai.base.resources import resource
from agnostic_ai.base.scripts import with_executable_bit, with_script_line_ends
from agnostic_ai.base.spelling import some
from agnostic_ai.base.workspace import SOURCE, Workspace
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.globs import is_recordable_name
from agnostic_ai.model.spec import Asset

MAX_SPEC_BYTES = 2 * 2**20
MAX_ASSET_BYTES = 64 * 2**20


class _File(NamedTuple):
    name: str  # This is the path from the folder that is listed.
    real: str
    entrance: str  # This is the real path of the last linked or named folder on the way, if there is one.


class SourceReader:
    def __init__(self, workspace: Workspace, findings: Findings, *, asks_git: bool = True) -> None:
        self.workspace = workspace
        self.findings = findings
        self.builtins = resource("builtins")
        self.boundary = Boundary(workspace)
        self.index = GitIndex(self.boundary.git, is_used=asks_git and not workspace.is_global)
        self.granted = [self.builtins.resolve()]  # All beneath these real paths may be read.
        self.named_folders: list[Path] = []  # `sources` names these folders elsewhere in the repository.
        self.visited: set[str] = set()

    def label(self, path: Path) -> str:
        if self.builtins in path.parents:
            return f"builtin:{path.relative_to(self.builtins).as_posix()}"
        return self.workspace.label(path)

    def exists(self, path: Path) -> bool:
        if inputs.lexists(path):
            return True
        if inputs.lexists(placeholder := path.with_name(placeholder_of(path.name))):
            self.refuse(str(placeholder), NOT_DOWNLOADED, DOWNLOAD_IT)
        return False

    def check_inside(self, path: Path) -> None:
        """A link in a stranger's pull request must not copy a private file into an output."""
        real = Path(inputs.real_path(path))
        self.visited.add(str(real))
        is_at_root = real == path and path.parent == self.workspace.root
        if is_at_root or self._is_granted(real) or self.boundary.is_plain(path, real):
            return
        if reason := self._reason_against(path, real):
            self.require(self.label(path), real, reason, self.label(path))

    def check_named(self, subject: str, path: Path, file: str) -> None:
        """The same for a path that a spec or the manifest names, which may be an ignored file of the source too."""
        real = Path(inputs.real_path(path))
        self.visited.add(str(real))
        if not self._is_granted(real) and (reason := self._reason_against(path, real)):
            self.require(subject, real, reason, file)

    def name_folder(self, subject: str, folder: Path, file: str) -> None:
        """Allow a `sources` folder. One that is elsewhere in the repository needs no approval."""
        real = Path(inputs.real_path(folder))
        if self._is_granted(real):
            return
        if reason := self.boundary.reason_against(real):
            self.require(subject, real, reason, file)
        else:
            self.named_folders.append(real)

    def require(self, subject: str, real: Path, reason: str, file: str) -> None:
        request = self.boundary.read_request(subject, real, reason)
        self.boundary.require(request, file)
        self.granted.append(real)

    def _is_granted(self, real: Path) -> bool:
        return self.workspace.is_global or any(map(real.is_relative_to, self.granted))

    def _reason_against(self, path: Path, real: Path) -> str:
        reason = self.boundary.reason_against_link(path, real)
        if reason == OUTSIDE and any(map(real.is_relative_to, self.named_folders)):
            return self.boundary.reason_against(real)
        return reason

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

    def copied(self, path: Path | str, label: str) -> Asset:
        """A file that outputs are copies of, with the mode and line ends that it has in a checkout on Linux."""
        asset = self.asset(path, label)
        return Asset(label, with_script_line_ends(label, asset.data), self.mode_of(path, asset))

    def mode_of(self, path: Path | str, asset: Asset) -> int:
        """Where only git holds the executable bit, a file has the mode that git has, or will give it."""
        shared = self.index.holds_modes and self._shared_path(Path(inputs.real_path(path)))
        if not shared:
            return asset.mode
        if self.index.entry(shared):
            return self.index.mode_of(shared, asset.data, asset.mode)
        if self._is_source_ignored:
            return asset.mode
        if asset.data.startswith(b"#!"):
            remedy = f'if it should be, run `git add --chmod=+x "{shared}"`'
            self.findings.warnings.append(Problem("git will add this script as not executable", remedy, asset.file))
        return with_executable_bit(asset.mode, False)

    @cached_property
    def _is_source_ignored(self) -> bool:
        return bool(self.index.git.ignored([f"{SOURCE}/"]))

    def _shared_path(self, path: Path) -> str | None:
        """The path from the project root, if it is one that git may have."""
        root = self.workspace.root
        if not path.is_relative_to(root) or path.is_relative_to(self.workspace.local):
            return None
        return path.relative_to(root).as_posix()

    def assets(self, folder: Path) -> dict[str, Asset]:
        found, label = {}, self.label(folder)
        for name in self.files(folder):
            with self.findings.collecting():
                found[name] = self.copied(os.path.join(folder, name), f"{label}/{name}")
        return found

    def files(self, folder: Path) -> list[str]:
        """Every file beneath the folder, as sorted relative paths."""
        with self.findings.collecting():
            if inputs.lexists(folder):
                self.check_inside(folder)
                real = inputs.real_path(folder)
                entrance = real
                if self.boundary.is_plain(folder, Path(real)) and Path(real) not in self.named_folders:
                    entrance = ""
                names = self._less_private(folder, list(self._walk(str(folder), "", (real,), entrance)))
                return sorted(self.spelled(folder, names))
        return []

    def spelled(self, folder: Path, names: set[str]) -> Iterator[str]:
        """The names as other checkouts have them, where the disk takes that spelling too."""
        shared = self.index.ignores_case and self._shared_path(folder)
        for name in names:
            usual = composed(name)
            if shared:
                usual = "/".join(self.index.spelling(f"{shared}/{usual}").split("/")[shared.count("/") + 1 :])
            if usual in names or not inputs.lexists(folder / usual):
                yield name
                continue
            if composed(usual) != composed(name):
                self._warn_of_rename(self.label(folder / usual), self.label(folder / composed(name)))
            yield usual

    def _warn_of_rename(self, old: str, new: str) -> None:
        old, new = first_difference(old, new)
        message = f"git still has this as {old}, and so do the outputs"
        self.findings.warnings.append(Problem(message, f"to rename it, run `{git_move(old, new)}`", new))

    def _walk(self, folder: str, prefix: str, above: tuple[str, ...], entrance: str) -> Iterator[_File]:
        try:
            entries = [entry for entry in inputs.scan(folder) if not is_litter(entry.name)]
        except OSError as error:
            label = self.label(Path(folder))
            raise bad_input(f"cannot be listed ({error.strerror})", "make it a readable folder", label) from None
        for entry in entries:
            with self.findings.collecting():
                yield from self._walk_entry(entry, prefix, above, entrance)

    def _walk_entry(
        self, entry: os.DirEntry[str], prefix: str, above: tuple[str, ...], entrance: str
    ) -> Iterator[_File]:
        real = os.path.join(above[-1], entry.name)
        if entry.is_symlink():
            self.check_inside(Path(entry.path))
            real = entrance = inputs.real_path(entry.path)
            is_folder = inputs.is_dir(entry.path)
        else:
            is_folder = entry.is_dir()
        if not is_recordable_name(entry.name):
            self.refuse(entry.path, "the name holds a control character or is not UTF-8", "rename it")
        elif is_placeholder(entry.name):
            # To pass over the placeholder would remove the outputs of a spec that still exists.
            self.refuse(entry.path, NOT_DOWNLOADED, DOWNLOAD_IT)
        elif not is_folder:
            yield _File(prefix + entry.name, real, entrance)
        elif real in above:
            self.refuse(entry.path, "this link leads back to a folder above it", "remove it")
        else:
            yield from self._walk(entry.path, f"{prefix}{entry.name}/", (*above, real), entrance)

    def _less_private(self, folder: Path, files: list[_File]) -> set[str]:
        """A linked or named folder may hold ignored and personal files, which stay out unless the user approves."""
        names = {file.name for file in files}
        doubtful = [f for f in files if f.entrance not in ("", f.real) and not self._is_granted(Path(f.real))]
        private = self.boundary.off_limits(Path(file.real) for file in doubtful)
        by_entrance: dict[str, list[_File]] = {}
        for file in doubtful:
            if Path(file.real) in private and self._reason_against(folder / file.name, Path(file.real)):
                by_entrance.setdefault(file.entrance, []).append(file)
        for entrance, group in by_entrance.items():
            label, shown = self.workspace.label(entrance), some(sorted(self.workspace.label(f.real) for f in group))
            request = Request(self.label(folder), f"all of {label}", f"reads personal or ignored files: {shown}")
            if not self.boundary.grants(request):
                names -= {file.name for file in group}
                self.findings.warnings.append(Problem(f"{request}; they are left out", REMEDY))
        return names

    def refuse(self, path: str, message: str, remedy: str) -> None:
        self.findings.errors.append(Problem(message, remedy, ascii(self.label(Path(path)))[1:-1]))
