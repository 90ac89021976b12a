"""Whether `git diff` and its like would print anything of a file that they name."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from agnostic_ai.base.git import Git
from agnostic_ai.guards.files.worktree import ask

if TYPE_CHECKING:
    from agnostic_ai.guards.rules.git_commands import GitCall


def may_show(call: GitCall, path: str) -> bool:
    """Git prints only what it tracks or once tracked, unless it is told to read the disk."""
    if call.outer.has("git-dir work-tree") or _reads_disk(call):
        return True
    # `git show HEAD:.env` counts from the top of the repository, and a plain name from the working folder.
    pathspecs = [path]
    pathspecs += [f":/{word.partition(':')[2]}" for word in call.options.operands if ":" in word[1:]]
    if ask(call.folder, "ls-files", "--", *pathspecs) != []:
        return True
    if _compares_with_index(call):
        return False
    return ask(call.folder, "rev-list", "-1", "--all", "--reflog", "--full-history", "--", *pathspecs) != []


def _reads_disk(call: GitCall) -> bool:
    if call.options.has("no-index untracked contents"):
        return True
    # A diff with a path outside the repository compares the files themselves.
    top = Git(Path(call.folder)).top
    paths = (Path(os.path.realpath(os.path.join(call.folder, word))) for word in call.options.operands)
    return top is None or not all(path.is_relative_to(top.resolve()) for path in paths)


def _compares_with_index(call: GitCall) -> bool:
    """Whether the command is a diff that names no commit."""
    options = call.options
    if call.verb != "diff" or options.has("cached staged"):
        return False
    return all(map(call.is_on_disk, options.before_dashes))
