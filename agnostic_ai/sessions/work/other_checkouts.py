"""Tells which edited files lie in another worktree of the repository, or in a nested repository."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from agnostic_ai.base.git import Git


def paths_by_checkout(git: Git, paths: list[str]) -> dict[Path, dict[str, str]]:
    """The paths that each other checkout holds, with their names there. The checkout of the last path comes first."""

    @cache
    def holder_of(folder: Path) -> Git | None:
        with suppress(OSError, ValueError):  # A transcript may name any path, even one that no system allows.
            holder = Git(Path(os.path.realpath(folder)))
            if _is_beside(holder, git):
                return holder
        return None

    found: dict[Path, dict[str, str]] = {}
    for path in reversed(paths):
        whole = git.folder / path
        if (holder := holder_of(whole.parent)) and holder.top:
            found.setdefault(holder.top, {})[path] = holder.prefix + whole.name
    return found


def _is_beside(other: Git, git: Git) -> bool:
    if other.top is None or other.top == git.top:
        return False
    return other.top.is_relative_to(git.folder) or other.common_dir == git.common_dir
