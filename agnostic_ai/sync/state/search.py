"""Finds files by name in all the subfolders of a project."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from agnostic_ai.base import inputs
from agnostic_ai.base.git import Git

DEPENDENCY_FOLDERS = ("node_modules", "vendor", "venv", "site-packages")


def files_below(git: Git, names: Sequence[str]) -> list[str]:
    """Their paths from git's folder. Hidden and ignored folders are passed over."""
    if git.top is None:
        return sorted(_walk(git.folder, names))
    listed = git.run("ls-files", "-zco", "--exclude-standard", "--", *(f"*/{name}" for name in names))
    return sorted({path for path in os.fsdecode(listed).split("\0") if path and "/." not in f"/{path}"})


def _walk(root: Path, names: Sequence[str]) -> Iterator[str]:
    """Without git to ask what is ignored, the usual folders of dependencies are passed over."""
    for top, folders, files in inputs.walk(root):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in DEPENDENCY_FOLDERS]
        if top != str(root):
            yield from (Path(top, name).relative_to(root).as_posix() for name in names if name in files)
