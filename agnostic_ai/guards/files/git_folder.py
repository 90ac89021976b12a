"""The folder in which git keeps a project's history and hooks.

It lies outside the project if that is a linked worktree, a submodule or one folder of a larger repository.
"""

import os
from functools import cache
from pathlib import Path, PurePath

from agnostic_ai.guards.command import names

_HISTORY = names(".git .git/objects .git/refs .git/reftable .git/logs .git/packed-refs .git/modules .git/worktrees")


@cache
def git_folder(root: str) -> str:
    """It is looked up once, since the rules ask again for each file that a glob names."""
    usual = os.path.join(root, ".git")
    if os.path.isdir(usual):  # This spares most calls an import.
        return usual
    from agnostic_ai.base.git import Git

    return str(Git(Path(root)).common_dir or usual)


def is_history(path: str, root: str) -> bool:
    """Whether the path or pattern covers git's commits, or is one of their files."""
    name = _usual_name(path, root)
    if not name.startswith(".") or name == "." or name.endswith(".lock"):
        return False
    return name.startswith((".git/objects/", ".git/reftable/")) or any(PurePath(kept).match(name) for kept in _HISTORY)


def is_commit_hook(path: str, root: str) -> bool:
    is_among_hooks = PurePath(_usual_name(path, root)).is_relative_to(".git/hooks")
    return is_among_hooks and not path.endswith(".sample") and os.path.exists(path)


def _usual_name(path: str, root: str) -> str:
    """The path from the project root, as if git's folder lay there. It is empty for a path outside both."""
    place = PurePath(path)
    if place.is_relative_to(root):
        return place.relative_to(root).as_posix()
    folder = git_folder(root)
    if place.is_relative_to(folder):
        return PurePath(".git", place.relative_to(folder)).as_posix()
    return ""
