"""Copies of what sync replaces and could not write again."""

import os
import time
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.litter import is_litter
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.model.outputs import OnDisk
from agnostic_ai.sync.state.disk import Disk

MEMORY = "memory"  # This folder is no backup of sync: `memory restore` reads it.
OUTSIDE = "_outside"  # This folder holds files from beyond the home, under their absolute paths.


def backups_folder(workspace: Workspace) -> Path:
    return workspace.local / "backups"


def back_up(disk: Disk, files: Mapping[str, OnDisk]) -> dict[str, str]:
    """Save the files in one new folder, named for the time. Returns each copy's place, as messages show it."""
    if not files:
        return {}
    parent = disk.workspace.private_folder(backups_folder(disk.workspace))
    stamp = time.strftime("%Y%m%dT%H%M%SZ", time.gmtime())
    names = (parent / (f"{stamp}-{number}" if number > 1 else stamp) for number in count(1))
    folder = next(name for name in names if not os.path.lexists(name))
    places = {}
    for path, found in files.items():
        name = Path(disk.label(path).removeprefix("~/"))
        copy = folder / (Path(OUTSIDE, *name.parts[1:]) if name.is_absolute() else name)
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(copy, found.data, found.mode, durable=True)
        places[path] = disk.workspace.label(copy)
    return places


class Backup(NamedTuple):
    name: str
    files: dict[str, Path]  # Each key is the place that the copy came from, as messages show it.


def list_backups(workspace: Workspace) -> list[Backup]:
    """Newest first. Links and tracked files are passed over, since they came with the checkout."""
    parent = backups_folder(workspace)
    if not parent.is_dir() or not workspace.has_unlinked(parent):
        return []
    boundary, backups = Boundary(workspace), []
    for folder in sorted(parent.iterdir(), key=lambda path: (path.name[:16], len(path.name), path.name), reverse=True):
        if folder.is_symlink() or folder.name == MEMORY:
            continue
        copies = [copy for copy in _copies_in(folder) if workspace.is_global or not boundary.is_tracked(copy)]
        if copies:
            backups.append(Backup(folder.name, {_origin(workspace, copy.relative_to(folder)): copy for copy in copies}))
    return backups


def _copies_in(folder: Path) -> list[Path]:
    paths = (Path(top, name) for top, _, names in os.walk(folder) for name in names if not is_litter(name))
    return sorted(path for path in paths if path.is_file() and not path.is_symlink())


def _origin(workspace: Workspace, name: Path) -> str:
    if not workspace.is_global:
        return name.as_posix()
    if name.parts[0] == OUTSIDE:
        return Path(workspace.root.anchor, *name.parts[1:]).as_posix()
    return f"~/{name.as_posix()}"
