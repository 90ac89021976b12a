"""Reads the program's own records. A checkout can bring files of the same names, so none is taken at its word."""

from __future__ import annotations

import json
import os
import stat
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.workspace import Workspace

LEDGER = "ledger.json"
MAX_STATE_BYTES = 256 * 2**20


def read_state(workspace: Workspace, path: Path) -> bytes | None:
    """The content of a record in the source folder. A link, a special file and a huge file count as missing."""
    if not inputs.is_file(path) or not workspace.has_unlinked(path):
        return None
    if os.path.getsize(path) > MAX_STATE_BYTES:
        return None
    return read_bytes(path)


def seal(workspace: Workspace) -> str | None:
    """A text that a record holds to show that it was written in this very folder. It is None before the first record.

    It names the inode and change time of `local/.gitignore`, which neither git nor an archive can set.
    """
    marker = workspace.local / ".gitignore"
    if not inputs.lexists(marker):
        return None
    status = os.lstat(marker)
    if not stat.S_ISREG(status.st_mode) and not workspace.is_global:
        return None
    return f"{status.st_ino}:{status.st_ctime_ns}:{workspace.root}"


def place_of(workspace: Workspace) -> str:
    """The ledger's own seal, which differs for a ledger that came with a checkout or a copy."""
    return f"{inputs.inode(workspace.state)}:{workspace.root}"


def was_synced_here(workspace: Workspace) -> bool:
    try:
        ledger = json.loads(read_state(workspace, workspace.state / LEDGER) or b"")
        return bool(ledger["place"] == place_of(workspace))
    except (KeyError, RecursionError, TypeError, ValueError):
        return False
