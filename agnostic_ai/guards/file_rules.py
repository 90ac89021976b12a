"""The rules about files: which may not be shown, and which may not be lost or changed."""

from __future__ import annotations

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.guards.command import SOME, Command, is_known, shown
from agnostic_ai.guards.effects import (
    APPEND,
    COPY,
    DELETE,
    DELETE_TREE,
    MOVE,
    READ,
    READ_TREE,
    REPLACE,
    SAVE,
    TEST,
    WRITE,
    effects_of,
)
from agnostic_ai.guards.patterns import path_pattern
from agnostic_ai.guards.refusal import ASK_USER, Refusal
from agnostic_ai.guards.secrets import secret_kind
from agnostic_ai.hooks.event import Event

if TYPE_CHECKING:
    from agnostic_ai.guards.lone_files import LoneFiles

MAX_MATCHES = 500  # One glob is followed to this many files.


class FileRules:
    """The rules for one tool call. They remember what its earlier commands did."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.root = str(event.workspace.root)
        self.copied: set[str] = set()
        self.written: set[str] = set()
        self.tested: set[str] = set()  # The script has tested whether these files exist.

    def refusals(self, command: Command, kind: str, word: str) -> Iterator[Refusal]:
        path = command.path(word)
        if kind in (SAVE, COPY):
            self.copied.update(_matches(path))
        if kind == TEST:
            self.tested.add(path)
        if kind in (READ, READ_TREE, COPY):
            if kind == COPY or command.is_seen:
                for match in _matches(path):
                    yield from self.secrets(match, is_tree=kind != READ)
        elif kind not in (SAVE, TEST):
            yield from self.destruction(command, kind, word)
            if is_known(path) and not path.startswith("/dev/") and not command.is_remote:
                for match in _changed_files(kind, path):
                    yield from self.changes(command, kind, match, is_named=match == path)
            if kind in (WRITE, REPLACE):
                self.written.add(path)

    def secrets(self, path: str, is_tree: bool) -> Iterator[Refusal]:
        if os.path.isabs(path):
            real = os.path.realpath(path)
        else:
            real = path
        for name in dict.fromkeys((path, real)):
            if what := self.secret(name, is_tree):
                label = shown(self.event.workspace.label(name))
                way_on = "Use its example file, list only its keys, or ask the user for what you need from it."
                yield Refusal("secret", f"{label} is {what}, and secrets must stay out of the conversation. {way_on}")

    def secret(self, path: str, is_tree: bool) -> str:
        if path_pattern(self.event, "block", "reads", path):
            return "listed in the manifest's guards.block"
        what = secret_kind(path, is_tree)
        if what and Path(path).is_relative_to(self.root):
            from agnostic_ai.guards.worktree import is_committed

            if is_committed(path):  # Everyone with the repository has it already.
                return ""
        return what

    def destruction(self, command: Command, kind: str, word: str) -> Iterator[Refusal]:
        from agnostic_ai.guards.destruction import is_disk, is_history, lost_by_deleting, vital_folder

        path = command.path(word)
        if kind == DELETE_TREE and (loss := lost_by_deleting(command, word, self.root)):
            way_on = "Name the folders inside the project that should go, or ask the user to run it."
            yield Refusal("delete", f"`{command}` would delete {loss.what}. {way_on}", asks=loss.is_often_meant)
        if kind == MOVE and (vital := vital_folder(path, self.root) or vital_folder(path.removesuffix("*"), "")):
            yield Refusal("delete", f"`{command}` would move {vital} away. {ASK_USER}")
        if kind in (DELETE, REPLACE) and is_history(path.removeprefix(self.root + os.sep)):
            yield Refusal("delete", f"`{command}` would damage the project's git history. {ASK_USER}")
        if kind == REPLACE and _empties_its_input(command, word):
            way_on = "Write to another file, and move that over it."
            yield Refusal("delete", f"The shell would empty {word} before `{command}` reads it. {way_on}")
        if kind in (WRITE, REPLACE) and command.name in ("cp", "rsync") and self.copies_over_work(path):
            way_on = "Merge the two versions, or commit the changes first."
            yield Refusal("discard", f"`{command}` would overwrite uncommitted changes. {way_on}", asks=True)
        if kind in (WRITE, REPLACE, APPEND) and is_disk(path):
            yield Refusal("disk", f"This would write straight to the disk {path}. {ASK_USER}")

    def copies_over_work(self, path: str) -> bool:
        """Whether another worktree's version of the path would replace changes in this one."""
        inner = path.removeprefix(self.root)
        twins = [source for source in self.copied if source.endswith(inner) and source != path]
        if inner == path or not twins or path in self.copied:
            return False
        from agnostic_ai.guards.worktree import has_changes, is_worktree_of

        is_other_version = any(is_worktree_of(twin.removesuffix(inner), self.root) for twin in twins)
        return is_other_version and has_changes(self.root, [path], with_staged=False)

    def changes(self, command: Command, kind: str, path: str, is_named: bool) -> Iterator[Refusal]:
        from agnostic_ai.guards.edits import edit_refusals

        yield from edit_refusals(self.event, command, Path(path), kind)
        # `[ -f .env ] || cp example .env` spares the file, but `[ -f .env ] && rm .env` does not.
        is_spared = path in self.tested and kind not in (DELETE, DELETE_TREE, MOVE)
        if is_spared or path in self.copied or not self.is_ours(path):
            return
        from agnostic_ai.guards.precious import is_memory, is_record, lone_credentials, lone_env_file

        label = self.event.workspace.label
        if (kind in (DELETE, DELETE_TREE, MOVE) and is_memory(path)) or (kind == REPLACE and is_record(path)):
            way_on = "Use `agnostic-ai memory forget` for one fact, or ask the user to run it."
            yield Refusal("memory", f"{label(path)} holds memory that may exist only on this machine. {way_on}")
        if self.drops_content(kind) and (file := lone_env_file(path) or lone_credentials(path)):
            way_on = "Append to it or edit one line, or copy it first."
            yield Refusal("env-file", f"{label(file)} is not in git, so its values would be lost. {way_on}")
        elif kind in (DELETE, DELETE_TREE, REPLACE) and os.path.exists(path):
            yield from self.lone_data(kind, path, is_named)

    def lone_data(self, kind: str, path: str, is_named: bool) -> Iterator[Refusal]:
        from agnostic_ai.guards.destruction import is_rebuilt
        from agnostic_ai.guards.precious import lone_database

        label = self.event.workspace.label
        if is_rebuilt(path, self.root) or SOURCE in Path(path).parts or (kind == DELETE and os.path.isdir(path)):
            return
        way_on = "Copy or move it first, or ask the user to run it."
        if file := lone_database(path):
            yield Refusal("database", f"{label(file)} is a database that git does not have. {way_on}", asks=True)
        # Rewriting the project's files and installing a program over its old copy are everyday work.
        if kind == REPLACE and (Path(path).is_relative_to(self.root) or "bin" in Path(path).parts):
            return
        for file in self.lone_files.at(path, is_named):
            if not self.has_copy(file, path):
                yield Refusal("delete", f"{label(file)} is not in git, so it would be lost. {way_on}", asks=True)
                return

    def has_copy(self, file: str, deleted: str) -> bool:
        """Whether the script has copied or moved the file. That does not count if it wrote into what now goes."""
        if any(Path(path).parent.is_relative_to(deleted) for path in self.written):
            return False
        return any(map(Path(file).is_relative_to, self.copied))

    @cached_property
    def lone_files(self) -> LoneFiles:
        from agnostic_ai.guards.lone_files import LoneFiles

        return LoneFiles(self.root)

    def is_ours(self, path: str) -> bool:
        """A scratch project elsewhere in the temp folder has nothing precious."""
        from agnostic_ai.guards.destruction import is_scratch

        return Path(path).is_relative_to(self.root) or not is_scratch(path, self.root)

    def drops_content(self, kind: str) -> bool:
        if kind in (DELETE, DELETE_TREE, REPLACE):
            return True
        from agnostic_ai.guards.tools import EDIT, writes_whole_file

        return kind == EDIT and writes_whole_file(self.event)


def _empties_its_input(command: Command, word: str) -> bool:
    """Whether the command is like `sort notes > notes`."""
    path = command.path(word)
    if (">", word) not in command.redirects or not os.path.isfile(path):
        return False
    return any(kind in (READ, READ_TREE) and command.path(read) == path for kind, read in effects_of(command))


def _changed_files(kind: str, path: str) -> list[str]:
    if SOME not in path or kind not in (DELETE, DELETE_TREE):
        return _matches(path)
    from itertools import islice

    from agnostic_ai.guards.lone_files import picked_by_find

    return list(islice(picked_by_find(path), MAX_MATCHES))


def _matches(path: str) -> list[str]:
    """The files that a glob names now. With none, the name that it is plainly after: `.env` for `.env*`."""
    if not any(mark in path for mark in "*?["):
        return [path]
    from glob import iglob
    from itertools import islice

    found = list(islice(iglob(path.replace(SOME + os.sep, "")), MAX_MATCHES))
    if found and SOME not in path:
        return found
    folder, name = os.path.split(path)
    if name == "*" and folder.endswith(".aws"):
        name = "credentials"
    elif name.startswith((".e", ".[e")) and fnmatchcase(".env", name):
        name = ".env"
    return [*found, os.path.join(folder, name.rstrip("*").replace("*", "x") or "x")]
