"""Small records that hooks keep between calls. Losing one loses nothing of the user's."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from agnostic_ai.base.files import read_bytes, write_atomic
from agnostic_ai.base.workspace import Workspace, home_workspace

FORMAT = 1


class State:
    """One worktree's. A folder that has no manifest gets nothing written in it: its records go to the home."""

    def __init__(self, workspace: Workspace) -> None:
        self.owner, self.folder = workspace, workspace.state
        if not any(map(os.path.lexists, workspace.manifests)):
            from zlib import crc32

            self.owner = home_workspace()
            self.folder = self.owner.state / "projects" / f"{workspace.root.name}-{crc32(bytes(workspace.root)):08x}"

    def made(self, *parts: str) -> Path:
        return self.owner.private_folder(self.folder.joinpath(*parts))

    def read(self, name: str) -> dict[str, Any]:
        """Empty if the record is missing, damaged or of another format."""
        try:
            record = json.loads(read_bytes(self.folder / name) or b"")
        except (OSError, RecursionError, ValueError):
            return {}
        return record if isinstance(record, dict) and record.pop("format", None) == FORMAT else {}

    def write(self, name: str, record: dict[str, Any]) -> None:
        write_atomic(self.made() / name, json.dumps({"format": FORMAT, **record}).encode(), 0o600)

    def remove(self, name: str) -> bool:
        """Whether it was this call that removed it."""
        try:
            os.unlink(self.made() / name)
        except FileNotFoundError:
            return False
        return True
