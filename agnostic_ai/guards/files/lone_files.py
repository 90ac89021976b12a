"""Lone files: those that git cannot bring back, and that are no build output or litter."""

from __future__ import annotations

import fnmatch
import os
import stat
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import PurePath

from agnostic_ai.guards.command import SOME, names
from agnostic_ai.guards.rules.destruction import is_rebuilt

OLD_SECONDS = 24 * 60 * 60  # A younger file may be the agent's own scratch work.
MAX_FILES = 2000  # One folder is searched this far.
_LITTER = (".log", ".tmp", ".bak", ".orig", ".rej", ".pyc", ".o", ".swp", ".lock", ".pid", ".out", ".DS_Store", "~")
# What git ignores is taken for build output, unless it is old and lies in a folder with such a name.
_DATA_FOLDERS = names(
    "data dataset datasets uploads storage media backup backups results outputs checkpoints recordings notes"
)


class LoneFiles:
    """Git is asked once for each folder, since a glob may name hundreds of files in one."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.listings: dict[str, list[str] | None] = {}

    def at(self, path: str, is_named: bool) -> Iterator[str]:
        """The lone files at the path or beneath it. A new one does not count if the command spells out its name."""
        if os.path.islink(path) or is_rebuilt(path, self.root):
            return
        if os.path.isdir(path):
            yield from filter(self.is_work, islice(self.lacking(path), MAX_FILES))
        elif self.is_work(path) and (is_old(path) or not is_named) and self.is_lacking(path):
            yield path

    def is_lacking(self, file: str) -> bool:
        listed = self.listed(os.path.dirname(file))
        return listed is None or file in listed

    def lacking(self, folder: str) -> Iterable[str]:
        listed = self.listed(folder)
        return _files_beneath(folder) if listed is None else listed

    def listed(self, folder: str) -> list[str] | None:
        """The files beneath the folder that git lacks or has without their changes. None if it gives no answer."""
        if folder not in self.listings:
            files = _files_in(folder, "ls-files", "--others", "--exclude-standard", "--modified")
            if files is not None and not _DATA_FOLDERS.isdisjoint(PurePath(folder.removeprefix(self.root)).parts):
                files += filter(is_old, _files_in(folder, "ls-files", "--others") or [])
            self.listings[folder] = files
        return self.listings[folder]

    def is_work(self, file: str) -> bool:
        try:
            status = os.lstat(file)
        except (OSError, ValueError):
            return False
        return stat.S_ISREG(status.st_mode) and status.st_size > 0 and not is_litter(file, self.root)


class ChangedFiles(LoneFiles):
    """What `git rm -f` would lose. It drops what is staged too, and leaves untracked files alone."""

    def listed(self, folder: str) -> list[str] | None:
        if folder not in self.listings:
            self.listings[folder] = _files_in(folder, "diff", "--name-only", "--relative", "HEAD", "--")
        return self.listings[folder]


def picked_by_find(path: str) -> Iterator[str]:
    """The files that `find` would pick by name at any depth, but for litter and what is built."""
    top, name = path.partition(os.sep + SOME)[0], os.path.basename(path)
    for folder, folders, files in islice(os.walk(top), MAX_FILES):
        folders[:] = [inner for inner in folders if inner != ".git" and not is_rebuilt(inner, "")]
        picked = fnmatch.filter([*files, *folders], name)
        yield from (os.path.join(folder, file) for file in picked if not file.endswith(_LITTER))


def closed_folder(top: str) -> str:
    """A folder here or beneath that this user may not open, as a container makes for its database."""
    if os.path.islink(top):
        return ""
    errors: list[OSError] = []
    for _, folders, _ in islice(os.walk(top, onerror=errors.append), MAX_FILES):
        folders[:] = sorted(inner for inner in folders if inner != ".git" and not is_rebuilt(inner, ""))
    return next((error.filename for error in errors if isinstance(error, PermissionError)), "")


def _files_in(folder: str, *question: str) -> list[str] | None:
    from agnostic_ai.guards.files.worktree import ask

    lines = ask(folder, *question)
    return lines and [str(PurePath(folder, line)) for line in lines]


def is_litter(path: str, root: str) -> bool:
    return path.endswith(_LITTER) or is_rebuilt(path, root)


def is_old(file: str) -> bool:
    return os.path.isfile(file) and time.time() - os.path.getmtime(file) > OLD_SECONDS


def _files_beneath(top: str) -> Iterator[str]:
    for folder, _, files in os.walk(top):
        yield from (os.path.join(folder, name) for name in files)
