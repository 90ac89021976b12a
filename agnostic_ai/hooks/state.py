"""Small records that hooks keep between calls. Losing one loses nothing of the user's."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.state_files import read_state, seal
from agnostic_ai.base.workspace import Workspace, home_workspace

FORMAT = 1


class State:
    """One worktree's records. Those of a folder with no manifest go to the home, so that the folder stays as it is."""

    def __init__(self, workspace: Workspace) -> None:
        self.owner, self.folder = workspace, workspace.state
        if not any(map(os.path.lexists, workspace.manifests)):
            from zlib import crc32

            self.owner = home_workspace()
            self.folder = self.owner.state / "projects" / f"{workspace.root.name}-{crc32(bytes(workspace.root)):08x}"

    def made(self, *parts: str) -> Path:
        return self.owner.private_folder(self.folder.joinpath(*parts))

    def read(self, name: str) -> dict[str, Any]:
        """The record is empty if it is missing, damaged or of another format, or if it came with the checkout."""
        try:
            record = json.loads(read_state(self.owner, self.folder / name) or b"")
        except (OSError, RecursionError, ValueError):
            return {}
        if not isinstance(record, dict) or record.pop("format", None) != FORMAT:
            return {}
        return record if self._is_from_here(name, record.pop("seal", None)) else {}

    def _is_from_here(self, name: str, stored_seal: object) -> bool:
        if self.owner.is_global or (stored_seal and stored_seal == seal(self.owner)):
            return True
        from agnostic_ai.base.boundary import Boundary
        from agnostic_ai.base.git import GitError

        try:  # An earlier release wrote no seal.
            return Boundary(self.owner).is_own(self.folder / name)
        except GitError:
            return False

    def write(self, name: str, record: dict[str, Any]) -> None:
        path = self.made() / name
        write_atomic(path, json.dumps({**record, "format": FORMAT, "seal": seal(self.owner)}).encode(), 0o600)

    def remove(self, name: str) -> bool:
        """Whether it was this call that removed it."""
        try:
            os.unlink(self.made() / name)
        except FileNotFoundError:
            return False
        return True
