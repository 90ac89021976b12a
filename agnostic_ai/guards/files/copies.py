"""Where the files of a copy or a move arrive, and what they replace there."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.guards.command import NEW_FOLDER, SOME, Command, is_within, names_host
from agnostic_ai.guards.files.secrets import secret_kind

MAX_FILES = 500  # One glob or folder is followed to this many files.


def arrivals(command: Command, source: str, destination: str) -> list[tuple[str, str]]:
    """The source with the path that it gets. A glob has such a pair for each file that it names now."""
    is_folder = destination.endswith("/") or command.destination == NEW_FOLDER
    if not is_folder and not os.path.isdir(command.path(destination)):
        return [(source, destination)]
    if command.name != "rsync" and sys.platform != "darwin":  # Elsewhere, `a/` stands for what is in the folder.
        source = source.rstrip("/")
    sources = [source]
    if "*" in os.path.basename(source):
        sources = globbed(command, source)
    return [(each, os.path.join(destination, os.path.basename(each))) for each in sources]


def globbed(command: Command, word: str) -> list[str]:
    """The paths that the word names now, or else its own."""
    path = command.path(word)
    if command.is_remote or not any(mark in word for mark in "*?["):
        return [path]
    return glob_matches(path) or [path]


def glob_matches(pattern: str) -> list[str]:
    from glob import iglob

    return sorted(islice(iglob(pattern.replace(SOME + os.sep, "")), MAX_FILES))


def replaced_beneath(command: Command, source: str, copy: str) -> Iterator[str]:
    """The files of the folder `copy` for which the source folder has another text.

    Only those beneath the working folder count, since installing over an older version elsewhere is everyday work.
    """
    from filecmp import cmp

    old_top, new_top = command.path(copy), command.path(source)
    if not is_within(old_top, command.cwd):
        return
    new_files = (os.path.join(folder, name) for folder, _, files in os.walk(new_top) for name in files)
    for new in islice(new_files, MAX_FILES):
        old = old_top + new.removeprefix(new_top)
        with suppress(OSError):  # Most often the folder has no such file yet.
            if not cmp(old, new):
                yield old


def is_backup_of(source: str, copy: str) -> bool:
    return source in (f"{copy}{ending}" for ending in (".bak", ".backup", ".orig", ".tmp"))


def stays_guarded(source: str, copy: str, command: Command) -> bool:
    """A secret that is copied or moved shows nothing if it stays near, or in a worktree, under a guarded name."""
    path = command.path(copy)
    if names_host(copy) or command.name == "scp":
        return False
    if all(is_env_file(os.path.basename(name).rstrip("*")) for name in (source, copy)):
        from agnostic_ai.guards.files.worktree import is_same_repository

        is_beside = os.path.dirname(os.path.dirname(path)) == os.path.dirname(command.cwd)
        is_new_worktree = is_beside and not os.path.isdir(os.path.dirname(path))
        return _is_near(source, path, command) or is_new_worktree or is_same_repository(command.cwd, path)
    return command.name in ("mv", "ln") and _is_near(source, path, command) and bool(secret_kind(path))


def _is_near(source: str, copy: str, command: Command) -> bool:
    return copy.startswith((command.cwd + os.sep, os.path.dirname(command.path(source)) + os.sep))
