"""Copies of what sync replaces and could not write again."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from agnostic_ai.files import write_atomic
from agnostic_ai.sync.disk import Disk, OnDisk
from agnostic_ai.workspace import Workspace

OUTSIDE = "_outside"  # holds files beyond the home, under their absolute paths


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
