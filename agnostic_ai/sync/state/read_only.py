"""Finds the user files that cannot be written, as those of Nix's home manager, before any other is."""

from __future__ import annotations

import os
from collections.abc import Iterable

from agnostic_ai.base.errors import Findings, Problem
from agnostic_ai.sync.state.disk import Disk

_REMEDY = "make it writable, or list it or the link to it in `sync.unmanaged`"


def refuse_read_only(disk: Disk, paths: Iterable[str]) -> None:
    """A file is replaced by a new one beside it, so its folder decides."""
    if not disk.workspace.is_global:
        return
    findings = Findings()
    for path in dict.fromkeys(filter(None, map(_obstacle, paths))):
        findings.errors.append(Problem("it is read-only, so nothing was written", _REMEDY, disk.label(path)))
    findings.raise_errors()


def _obstacle(path: str) -> str | None:
    """The file itself if it exists, or else the folder that takes no new one."""
    folder = os.path.dirname(path)
    while not os.path.exists(folder) and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    if os.access(folder, os.W_OK):
        return None
    if os.path.exists(path):
        return path
    return folder
