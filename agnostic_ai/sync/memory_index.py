"""Outputs name the project's `MEMORY.md`, so it must exist before the first fact.

The index is no output: memory commands change it, and that is no drift. Sync only makes it, empty.
"""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.litter import names_in, remove_folder
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.model.spec import Manifest
from agnostic_ai.render.memory import INDEX


def create_index(workspace: Workspace, manifest: Manifest) -> None:
    path = missing_index(workspace, manifest)
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()


def missing_index(workspace: Workspace, manifest: Manifest) -> Path | None:
    if "memory" not in manifest.builtins:
        return None
    path = _index(workspace)
    if path is None or inputs.lexists(path):
        return None
    return path


def remove_empty_index(workspace: Workspace) -> None:
    """An index stays if it has a line, or if the store holds anything else."""
    path = _index(workspace)
    if path and path.is_file() and not path.stat().st_size and names_in(path.parent) == [path.name]:
        path.unlink()
        with suppress(OSError):  # A hook may have saved a fact just now.
            remove_folder(path.parent)


def _index(workspace: Workspace) -> Path | None:
    """A store that is reached through a link is not sync's to fill or to empty."""
    path = workspace.root / INDEX
    if workspace.is_global or inputs.is_link(path) or inputs.is_link(path.parent) or not workspace.contains(path):
        return None
    return path
