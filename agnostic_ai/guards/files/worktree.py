"""What git knows of the files that a command would lose or show. Where git gives no answer, the worst is assumed."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import EXECUTABLE, PLAIN, Git
from agnostic_ai.guards.command import is_known, is_within

MAX_COMPARED = 200  # This many files are compared with git's copies.
# `git ls-files -v` gives these marks to files after `git update-index --assume-unchanged` or `--skip-worktree`.
ASSUMED_UNCHANGED, SKIPPED = "h", "Ss"


def ask(folder: str, *arguments: str, keeps_preferences: bool = False) -> list[str] | None:
    """The lines of git's answer, or None if it has none."""
    if not is_known(folder + "".join(arguments)) or not os.path.isdir(folder):
        return None
    git = Git(Path(folder), keeps_preferences=keeps_preferences)
    try:
        if not git.run("rev-parse", "--quiet", "--verify", "HEAD"):
            return None
        return os.fsdecode(git.run("-c", "core.quotePath=false", *arguments)).splitlines()
    except InputError:
        return None


def tracked_changes(folder: str, pathspecs: Sequence[str]) -> list[str] | None:
    """Git's status line for each tracked file that has changed, or None if it gives no answer."""
    return ask(folder, "status", "--porcelain", "--untracked-files=no", "--", *pathspecs)


def hidden_changes(folder: str, pathspecs: Sequence[str], marks: str) -> list[str]:
    """The changed files that git was told not to look at, from the top of the worktree."""
    blobs = {}
    for line in ask(folder, "ls-files", "-v", "--stage", "--full-name", "--", *pathspecs or [":/"]) or []:
        if line[0] in marks:
            fields, _, name = line.partition("\t")
            _, mode, blob, _ = fields.split()
            if mode in (PLAIN, EXECUTABLE):
                blobs[name] = blob
    return differing_files(folder, blobs)


def differing_files(folder: str, blobs: Mapping[str, str]) -> list[str]:
    """Those of the files on the disk that hold another text than their blob. Names start at the top of the worktree."""
    if not blobs:
        return []
    top = str(Git(Path(folder).resolve()).top)
    names = [name for name in blobs if os.path.isfile(os.path.join(top, name))][:MAX_COMPARED]
    if not names:
        return []
    digests = ask(top, "hash-object", "--", *names)
    if digests is None:
        return names
    return [name for name, digest in zip(names, digests, strict=True) if digest != blobs[name]]


def has_changes(folder: str, pathspecs: Sequence[str] = (), with_staged: bool = True) -> bool:
    """Whether tracked files differ from what git has of them."""
    lines = tracked_changes(folder, pathspecs)
    if lines is None:
        return True
    states = (line[:2] if with_staged else line[1] for line in lines)
    return any(map(is_changed, states))


def is_changed(state: str) -> bool:
    """`state` holds letters of git's status. A deleted file has no content to lose."""
    return bool(state.strip(" D"))


def is_tracked(path: str) -> bool:
    folder, name = os.path.split(path)
    return bool(ask(folder, "ls-files", "--", f":(literal){name}"))


def is_committed(path: str) -> bool:
    """Whether git has the file just as it is."""
    folder, name = os.path.split(path)
    if not os.path.isfile(path) or not is_tracked(path):
        return False
    pathspecs = [f":(literal){name}"]
    return not has_changes(folder, pathspecs) and not hidden_changes(folder, pathspecs, ASSUMED_UNCHANGED + SKIPPED)


def worktrees_beneath(folder: str, root: str) -> list[str]:
    """The project's further worktrees inside the folder. Git ignores them, as a rule."""
    git = Git(Path(root))
    if not git.has_linked_worktrees:
        return []
    try:
        tops = [os.path.realpath(top) for top in git.worktrees()]
    except InputError:
        return []
    return [top for top in tops if is_within(top, folder) and top != folder]


def is_same_repository(one: str, other: str) -> bool:
    shared = Git(Path(one)).common_dir
    return shared is not None and shared == Git(Path(other)).common_dir


def is_worktree_of(top: str, other: str) -> bool:
    return os.path.exists(os.path.join(top, ".git")) and is_same_repository(top, other)
