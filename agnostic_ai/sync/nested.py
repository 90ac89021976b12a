"""Finds the projects beneath a folder, each of which has a manifest and a sync of its own."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import MANIFEST_NAMES
from agnostic_ai.model.spec import Manifest
from agnostic_ai.sync.desired.unmanaged import is_covered, unmanaged_patterns
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.search import DEPENDENCY_FOLDERS, files_below


def nested_projects(root: Path, manifest: Manifest, revision: str | None = None) -> list[str]:
    """Their folders, from `root`. Hidden, ignored, vendored and unmanaged folders are passed over."""
    if revision:
        from agnostic_ai.sync.git_export import files_in

        return _project_folders(files_in(root, revision), manifest)
    paths = files_below(Git(root), MANIFEST_NAMES)
    return _project_folders((path for path in paths if inputs.lexists(root / path)), manifest)


def nested_projects_on(disk: Disk, manifest: Manifest) -> list[str]:
    """The same for a run's disk, which has usually searched the tree already."""
    paths = disk.files_named(MANIFEST_NAMES)
    return _project_folders((path for path in paths if inputs.lexists(disk.locate(path))), manifest)


def _project_folders(paths: Iterable[str], manifest: Manifest) -> list[str]:
    folders = set()
    for path in paths:
        folder, name = posixpath.split(path)
        if folder and name in MANIFEST_NAMES and not any(map(_is_passed_over, folder.split("/"))):
            folders.add(folder)
    return sorted(folder for folder in folders if not is_covered(folder, unmanaged_patterns(manifest)))


def _is_passed_over(name: str) -> bool:
    return name.startswith(".") or name in DEPENDENCY_FOLDERS
