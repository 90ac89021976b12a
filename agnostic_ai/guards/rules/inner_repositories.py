"""Work in the worktrees and repositories that a folder of the project holds. The project's git does not list it."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from itertools import islice

from agnostic_ai.guards.files.lone_files import OLD_SECONDS
from agnostic_ai.guards.files.worktree import ask, is_changed, tracked_changes, worktrees_beneath
from agnostic_ai.guards.rules.destruction import SAVE_FIRST, Loss, is_rebuilt

MAX_FOLDERS = 2000  # One folder is searched this far.
MAX_REPOSITORIES = 20


def lost_with_repositories(folder: str, root: str) -> Loss | None:
    for worktree in worktrees_beneath(folder, root):
        if ask(worktree, "status", "--porcelain"):
            name = os.path.relpath(worktree, root)
            return Loss(f"uncommitted work in the worktree {name}", is_often_meant=True, way_on=SAVE_FIRST)
    for top in islice(_repositories_in(folder), MAX_REPOSITORIES):
        if top != folder and _is_trial(top):
            continue
        name = os.path.relpath(top, root)
        if any(is_changed(line[:2]) for line in tracked_changes(top, []) or []):
            return Loss(f"uncommitted changes in {name}", is_often_meant=True, way_on=SAVE_FIRST)
        if ask(top, "rev-list", "-1", "--branches", "--not", "--remotes"):
            commits = f"commits that only the repository in {name} has"
            return Loss(commits, is_often_meant=True, way_on="Push them first")
    return None


def _repositories_in(folder: str) -> Iterator[str]:
    """The folder itself counts. Build folders, and the inside of a repository, are not searched."""
    for parent, folders, _ in islice(os.walk(folder), MAX_FOLDERS):
        if ".git" in folders:
            yield parent
            folders.clear()
        else:
            folders[:] = sorted(name for name in folders if not is_rebuilt(name, ""))


def _is_trial(top: str) -> bool:
    """Agents and tests make such repositories: they have no remote, and only new commits."""
    has_old_commit = ask(top, "rev-list", "-1", "--branches", f"--min-age={int(time.time()) - OLD_SECONDS}")
    return not has_old_commit and not ask(top, "remote")
