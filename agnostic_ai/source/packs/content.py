"""The files that make up a pack."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings, InputError, bad_input
from agnostic_ai.base.files import naming, read_bytes, write_atomic
from agnostic_ai.base.git import Git
from agnostic_ai.base.git_index import GitIndex
from agnostic_ai.base.scripts import with_executable_bit
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.model.kinds import KINDS
from agnostic_ai.model.spec import Asset
from agnostic_ai.source.packs.lock import OWN, Pin
from agnostic_ai.source.reader import SourceReader

Files = Mapping[str, Asset]

FOLDERS = (*(kind.folder for kind in KINDS), "scripts")
SINGLE_FILES = ("AGNOSTIC_AI.md", "LICENSE", "LICENSE.md", "LICENSE.txt")
RECEIPT = ".pack.json"  # The receipt says what was copied, which tells an old copy from an edited one.


class _BoundedReader(SourceReader):
    """Reads a pack, which no approval lets out of its own files."""

    def __init__(self, workspace: Workspace, findings: Findings) -> None:
        super().__init__(workspace, findings)
        self.granted.clear()
        is_copy = inputs.lexists(workspace.root / RECEIPT)  # A copy's receipt says what is executable.
        self.index = GitIndex(Git(workspace.root, is_another=True), is_used=not is_copy)

    def mode_of(self, path: Path | str, asset: Asset) -> int:
        if not self.index.holds_modes:
            return asset.mode
        inside = os.path.relpath(inputs.real_path(path), self.workspace.root).replace(os.sep, "/")
        return self.index.mode_of(inside, asset.data, asset.mode)

    def spelled(self, folder: Path, names: set[str]) -> Iterator[str]:
        """The names stay as they are published, since the pack's digest is made of them."""
        return iter(names)

    def require(self, subject: str, real: Path, reason: str, file: str) -> None:
        raise bad_input("this link leads out of the pack", "replace it with the files", file)


def read_files(folder: Path, name: str, bounds: Path | None = None) -> Files:
    """By path in the folder. A link is followed only while it stays within the bounds."""
    root = (bounds or folder).resolve()
    reader = _BoundedReader(Workspace(root, root), Findings())
    files = {f"{kind}/{path}": asset for kind in FOLDERS for path, asset in reader.assets(folder / kind).items()}
    for single in SINGLE_FILES:
        if inputs.lexists(folder / single):
            with reader.findings.collecting():
                reader.check_inside(folder / single)
                files[single] = reader.asset(folder / single, single)
    if errors := reader.findings.errors:
        raise InputError(*(error._replace(file=f"{error.file} in the pack `{name}`") for error in errors))
    return files


def read_tree(folder: Path, bounds: Path, only: Iterable[str] | None = None) -> tuple[Files, list[str]]:
    """Every file in the folder, or `only` those, and the paths that cannot be taken, such as a link that leads out."""
    root = bounds.resolve()
    reader = _BoundedReader(Workspace(root, root), Findings())
    if only is None:
        only = reader.files(folder)
    files = {}
    for path in only:
        with reader.findings.collecting():
            reader.check_inside(folder / path)
            files[path] = reader.copied(folder / path, reader.label(folder / path))
    files.pop(RECEIPT, None)
    return files, sorted({error.file for error in reader.findings.errors})


def read_copy(folder: Path, pin: Pin) -> Files:
    if pin.layout == OWN:
        files = read_files(folder, pin.name)
    else:
        files = read_tree(folder, folder)[0]
    executable = executable_files(folder)
    if executable is None:
        return files
    modes = {path: with_executable_bit(asset.mode, path in executable) for path, asset in files.items()}
    return {path: asset._replace(mode=modes[path]) for path, asset in files.items()}


def read_receipt(folder: Path) -> dict[str, Any] | None:
    if inputs.is_link(folder / RECEIPT):
        return None
    try:
        receipt = json.loads(read_bytes(folder / RECEIPT) or b"")
    except (OSError, RecursionError, ValueError):
        return None
    return receipt if isinstance(receipt, dict) else None


def executable_files(folder: Path) -> list[str] | None:
    """The executable files of a copy, which the disk may not know. The receipt of an older copy does not list them."""
    listed = (read_receipt(folder) or {}).get("executable")
    return listed if isinstance(listed, list) else None


def beneath(files: Files, folder: str) -> Files:
    """The files in one folder, by their path there. The empty name is the top."""
    if not folder:
        return files
    return {path.removeprefix(f"{folder}/"): asset for path, asset in files.items() if path.startswith(f"{folder}/")}


def digest_of(files: Files) -> str:
    """The same on every system, so line ends and modes stay out of it."""
    hasher = hashlib.sha256()
    for path in sorted(files):
        hasher.update(path.encode() + b"\0" + hashlib.sha256(files[path].data.replace(b"\r\n", b"\n")).digest())
    return f"sha256:{hasher.hexdigest()}"


def write_files(folder: Path, files: Files, receipt: Mapping[str, Any]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for path, asset in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        with naming(folder / path):
            (folder / path).write_bytes(asset.data)
        (folder / path).chmod(0o755 if asset.mode & 0o100 else 0o644)
    executable = sorted(path for path, asset in files.items() if asset.mode & 0o100)
    write_atomic(folder / RECEIPT, json.dumps({**receipt, "executable": executable}).encode() + b"\n")
