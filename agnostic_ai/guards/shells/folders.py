"""Where a script goes on after a `cd` to a folder that is missing.

A command that waits for the `cd`, as after `&&`, never runs. It is judged in the missing folder, where it can lose
nothing. Any other command runs in the folder that the script meant to leave.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from agnostic_ai.guards.command import Command, CommandOptions, is_known, names
from agnostic_ai.guards.effects import copy_options
from agnostic_ai.guards.shells.scope import Scope

FOLDER_CHANGES = names("cd pushd popd")
_ENDINGS = names("exit return break continue")


class Folders:
    """A position is the number of commands that were listed before a part of the script."""

    def __init__(self, scope: Scope, commands: list[Command]) -> None:
        self.scope = scope
        self.commands = commands

    def change(self, cd: Command) -> None:
        self.scope.change_folder(cd)
        if self.scope.failed_cd is None and is_known(cd.cwd) and self._is_missing(self.scope.cwd):
            self.scope.failed_cd = cd

    def go_on(self, position: int) -> None:
        """What comes next runs even if the commands from this position on have failed, unless `set -e` is on."""
        if (cd := self.take_failure(position)) and not any(map(_stops_at_errors, self.commands)):
            self.scope.cwd = cd.cwd

    def take_failure(self, position: int) -> Command | None:
        """The `cd` that has failed from this position on, if any. The script is taken to deal with it."""
        cd = self.scope.failed_cd
        if cd is None or cd not in self.commands[position:]:
            return None
        self.scope.failed_cd = None
        return cd

    @contextmanager
    def alternative(self, position: int) -> Iterator[None]:
        """Follow the step after `||`, which runs only if the commands from this position on have failed."""
        folder, start = self.scope.cwd, len(self.commands)
        if cd := self.take_failure(position):
            self.scope.cwd = cd.cwd
            yield
            if any(command.name in _ENDINGS for command in self.commands[start:]):
                self.scope.cwd = folder
        elif start > position and self.commands[-1].name in FOLDER_CHANGES and os.path.isdir(folder):
            with self.scope.subshell():  # The `cd` has succeeded, so this step changes nothing.
                yield
        else:
            yield

    def lacks_destination(self, copy: Command) -> bool:
        """Whether `cp` or `mv` needs a folder that is missing. One source may take a new name, but several may not."""
        operands = copy_options(copy).operands
        if len(operands) < 2:
            return False
        folder = copy.path(operands[-1])
        if len(operands) == 2 and "*" not in operands[0]:
            folder = os.path.dirname(folder)
        return self._is_missing(folder)

    def _is_missing(self, folder: str) -> bool:
        """A command that names the folder may have made it. So may one that names a missing folder above it."""
        if self.scope.is_remote or not is_known(folder) or os.path.isdir(folder):
            return False
        makers = [command for command in self.commands if command.name not in FOLDER_CHANGES]
        if _is_named(os.path.basename(folder), makers):
            return False
        fillers = [command for command in makers if command.name != "mkdir"]
        return not any(_is_named(top.name, fillers) for top in PurePath(folder).parents if not os.path.isdir(top))


def _is_named(name: str, commands: list[Command]) -> bool:
    return bool(name) and any(name in word for command in commands for word in command.arguments)


def _stops_at_errors(command: Command) -> bool:
    return command.name == "set" and (CommandOptions(command.arguments).has("e") or "errexit" in command.arguments)
