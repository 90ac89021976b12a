"""Finds the projects beneath a folder, each of which has a manifest and a sync of its own."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import MANIFEST_NAMES
from agnostic_ai.model.spec import Manifest
from agnostic_ai.sync.desired.wanted import is_unmanaged

_DEPENDENCY_FOLDERS = {"node_modules", "vendor", "venv", "site-packages"}


def nested_projects(root: Path, manifest: Manifest, revision: str | None = None) -> list[str]:
    """Their folders, from `root`. Hidden, ignored, vendored and unmanaged folders are passed over."""
    folders = set()
    for path in _files(root, revision):
        folder, name = posixpath.split(path)
        if folder and name in MANIFEST_NAMES and not any(map(_is_passed_over, folder.split("/"))):
            folders.add(folder)
    return sorted(folder for folder in folders if not is_unmanaged(manifest, folder))


def _files(root: Path, revision: str | None) -> Iterator[str]:
    git = Git(root)
    if revision:
        from agnostic_ai.sync.git_export import files_in

        yield from files_in(root, revision)
    elif git.top:
        listed = git.run("ls-files", "-zco", "--exclude-standard", "--", *(f"*/{name}" for name in MANIFEST_NAMES))
        paths = filter(None, os.fsdecode(listed).split("\0"))
        yield from (path for path in paths if os.path.lexists(root / path))
    else:
        for top, folders, names in os.walk(root):
            folders[:] = [name for name in folders if not _is_passed_over(name)]
            yield from (Path(top, name).relative_to(root).as_posix() for name in names if name in MANIFEST_NAMES)


def _is_passed_over(name: str) -> bool:
    return name.startswith(".") or name in _DEPENDENCY_FOLDERS
