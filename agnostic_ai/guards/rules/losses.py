"""The rules against deleting or overwriting what exists only on this machine."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.guards.command import Command
from agnostic_ai.guards.effects import DELETE, DELETE_TREE, MOVE, REPLACE
from agnostic_ai.guards.file_tools import EDIT, writes_whole_file
from agnostic_ai.guards.files.precious import (
    is_memory,
    is_record,
    lone_credentials,
    lone_database,
    lone_env_file,
    lone_key_or_state,
)
from agnostic_ai.guards.refusal import Refusal
from agnostic_ai.guards.rules.destruction import is_rebuilt, is_scratch
from agnostic_ai.hooks.event import Event

if TYPE_CHECKING:
    from agnostic_ai.guards.files.lone_files import LoneFiles
    from agnostic_ai.guards.rules.file_rules import EarlierSteps


class Losses:
    def __init__(self, event: Event, earlier: EarlierSteps) -> None:
        self.event = event
        self.root = str(event.workspace.root)
        self.earlier = earlier
        self.git_saves: dict[Command, set[str]] = {}  # Git has these files by the time that each command runs.

    @cached_property
    def lone_files(self) -> LoneFiles:
        from agnostic_ai.guards.files.lone_files import LoneFiles

        return LoneFiles(self.root)

    @cached_property
    def changed_files(self) -> LoneFiles:
        from agnostic_ai.guards.files.lone_files import ChangedFiles

        return ChangedFiles(self.root)

    def refusals(self, command: Command, kind: str, path: str, is_named: bool) -> Iterator[Refusal]:
        """`is_named` says that the command spells out the path, with no glob."""
        # `[ -f .env ] || cp example .env` spares the file, but `[ -f .env ] && rm .env` does not.
        is_spared = path in self.earlier.tested and kind not in (DELETE, DELETE_TREE, MOVE)
        if is_spared or not self.is_ours(path):
            return
        if self.earlier.have_copied(path):
            if kind == DELETE_TREE:
                for omitted in self.earlier.left_out_of(path):
                    yield from self.refusals(command, kind, omitted, is_named)
            return
        label = self.event.workspace.label
        if (kind in (DELETE, DELETE_TREE, MOVE) and is_memory(path)) or (kind == REPLACE and is_record(path)):
            way_on = "Use `agnostic-ai memory forget` for one fact, or ask the user to run it."
            yield Refusal("memory", f"{label(path)} holds memory that may exist only on this machine. {way_on}")
        if self.drops_content(kind) and (file := lone_env_file(path) or lone_credentials(path)):
            way_on = "Append to it or edit one line, or copy it first."
            yield Refusal("env-file", f"{label(file)} is not in git, so its values would be lost. {way_on}")
        elif command.name in ("cp", "rsync") and self.copies_over_work(path):
            way_on = "Merge the two versions, or commit the changes first."
            yield Refusal("discard", f"`{command}` would overwrite uncommitted changes. {way_on}", asks=True)
        elif kind in (DELETE, DELETE_TREE, REPLACE) and os.path.exists(path):
            yield from self.lone_data(command, kind, path, is_named)

    def lone_data(self, command: Command, kind: str, path: str, is_named: bool) -> Iterator[Refusal]:
        label = self.event.workspace.label
        if is_rebuilt(path, self.root) or SOURCE in Path(path).parts or (kind == DELETE and os.path.isdir(path)):
            return
        way_on = "Copy or move it first, or ask the user to run it."
        if file := lone_database(path):
            yield Refusal("database", f"{label(file)} is a database that git does not have. {way_on}", asks=True)
        # Writing back a project's file that was read, and installing a program over its old copy, are everyday work.
        is_edit = path in self.earlier.read and Path(path).is_relative_to(self.root)
        if kind == REPLACE and (is_edit or "bin" in Path(path).parts):
            return
        for file in self.lost_files(command, kind, path, is_named):
            if not self.is_saved(command, file, path):
                yield Refusal("delete", f"Git could not bring back what is in {label(file)}. {way_on}", asks=True)
                return
        if kind == DELETE_TREE:
            from agnostic_ai.guards.files.lone_files import closed_folder

            if (folder := closed_folder(path)) and not self.earlier.have_saved(folder, path):
                reason = f"The guard cannot look into {label(folder)}, which may hold a container's data."
                yield Refusal("delete", f"{reason} {way_on}", asks=True)

    def lost_files(self, command: Command, kind: str, path: str, is_named: bool) -> Iterator[str]:
        if command.name == "git" and kind == DELETE_TREE:
            yield from self.changed_files.at(path, is_named)
            return
        yield from self.lone_files.at(path, is_named)
        if file := lone_key_or_state(path):
            yield file

    def is_saved(self, command: Command, file: str, deleted: str) -> bool:
        """Whether a copy or an earlier git command has the file. A patch in what now goes saves nothing."""
        if self.earlier.have_saved(file, deleted):
            return True
        if not self.earlier.git_calls or self.earlier.have_written_into(deleted):
            return False
        from agnostic_ai.guards.rules.git_changes import saved_in_git

        if command not in self.git_saves:
            self.git_saves[command] = saved_in_git(command, self.earlier.git_calls)
        return file in self.git_saves[command]

    def is_ours(self, path: str) -> bool:
        """A scratch project elsewhere in the temp folder has nothing precious."""
        return Path(path).is_relative_to(self.root) or not is_scratch(path, self.root)

    def drops_content(self, kind: str) -> bool:
        if kind in (DELETE, DELETE_TREE, REPLACE):
            return True
        return kind == EDIT and writes_whole_file(self.event)

    def copies_over_work(self, path: str) -> bool:
        """Whether another worktree's version of the path would replace changes in this one."""
        inner = path.removeprefix(self.root)
        twins = [source for source in self.earlier.copied if source.endswith(inner) and source != path]
        if inner == path or not twins:
            return False
        from agnostic_ai.guards.files.worktree import has_changes, is_worktree_of

        is_other_version = any(is_worktree_of(twin.removesuffix(inner), self.root) for twin in twins)
        return is_other_version and has_changes(self.root, [path], with_staged=False)
