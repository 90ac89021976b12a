"""Files that git cannot bring back, and that are too old to be the agent's own scratch work."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePath

from agnostic_ai.guards.destruction import is_rebuilt

OLD_SECONDS = 24 * 60 * 60
MAX_FILES = 2000  # One folder is searched this far.
_LITTER = (".log", ".tmp", ".bak", ".orig", ".rej", ".pyc", ".o", ".swp", ".lock", ".pid", ".out", ".DS_Store", "~")


class OldFiles:
    """Git is asked once for each folder, since a glob may name hundreds of files in one."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.untracked: dict[str, list[str] | None] = {}

    def lost_with(self, path: str) -> str:
        """An old file that git lacks, at the path or beneath it. What git ignores is taken for build output."""
        if os.path.islink(path) or is_rebuilt(path, self.root):
            return ""
        if os.path.isdir(path):
            return next(filter(self.is_old, self.lacking(path)), "")
        if self.is_old(path) and self.is_lacking(path):
            return path
        return ""

    def is_lacking(self, file: str) -> bool:
        untracked = self.ask_git(os.path.dirname(file))
        return untracked is None or file in untracked

    def lacking(self, folder: str) -> Iterator[str]:
        untracked = self.ask_git(folder)
        if untracked is None:
            return islice(_files_beneath(folder), MAX_FILES)
        return islice(untracked, MAX_FILES)

    def ask_git(self, folder: str) -> list[str] | None:
        from agnostic_ai.guards.worktree import ask

        if folder not in self.untracked:
            listed = ask(folder, "ls-files", "--others", "--exclude-standard")
            self.untracked[folder] = listed and [str(PurePath(folder, name)) for name in listed]
        return self.untracked[folder]

    def is_old(self, file: str) -> bool:
        try:
            status = os.lstat(file)
        except (OSError, ValueError):
            return False
        if not stat.S_ISREG(status.st_mode) or not status.st_size or time.time() - status.st_mtime < OLD_SECONDS:
            return False
        return not file.endswith(_LITTER) and not is_rebuilt(file, self.root)


def _files_beneath(top: str) -> Iterator[str]:
    for folder, _, files in os.walk(top):
        yield from (os.path.join(folder, name) for name in files)
