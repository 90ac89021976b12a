"""What the readers of PowerShell and cmd share: the environment, and the way into the walk that lists commands."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import Command, marks_in
from agnostic_ai.guards.effects import READ, effects_of, read_paths
from agnostic_ai.guards.files.windows import usual_value

if TYPE_CHECKING:
    from agnostic_ai.guards.shells.shell import Walk

Redirect = tuple[str, str]  # This is an operator as Bash spells it, and a file.


def reader_of(shell: str) -> type[WindowsShell]:
    if shell == "cmd":
        from agnostic_ai.guards.shells.cmd import Cmd

        return Cmd
    from agnostic_ai.guards.shells.powershell.reader import PowerShell

    return PowerShell


class WindowsShell(ABC):
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.exported: dict[str, str] = {}  # The script set these variables for the programs that it starts.
        self.streaming: list[Command] = []  # These stand earlier in the pipe, and have not ended when the next starts.

    @staticmethod
    @abstractmethod
    def has_syntax_error(text: str) -> bool: ...

    @abstractmethod
    def script(self, text: str, stdin: str) -> str:
        """List the script's commands in the walk. Returns what it would print."""

    def environment(self, name: str) -> str:
        """Windows ignores the case of a variable's name."""
        name = name.upper()
        if name not in self.walk.variables and (usual := usual_value(name)) is not None:
            return usual
        return self.walk.expand.variable(name)[0]

    def export(self, name: str, value: str) -> None:
        self.exported[name.upper()] = value
        self.walk.variables[name.upper()] = [value]

    def run(self, written: Sequence[str], words: Sequence[str], stdin: str, redirects: Sequence[Redirect]) -> str:
        """List the POSIX command `words`, which does what the `written` one does. Returns what it prints."""
        marks = marks_in(stdin + "".join(words))
        files = []
        # Set-Content fails on a file that is still being read, where a redirect or Out-File empties it.
        beside = [] if "".join(written[:1]).lower() in ("set-content", "sc") else list(self.streaming)
        earlier = [source for source in map(self.walk.flow.source, marks) if source not in beside]
        for operator, file in redirects:
            if operator == ">" and self._was_read(file, earlier):
                # A file that is read, changed and written back is edited, and its content is not lost.
                self.walk.call(self._command(written, ["sed", "-i", "-e", "", "--", file]))
                operator = ">>"
            files.append((operator, file))
        command = self._command(written, words, stdin, files)
        if reached := self._reached_env_files(command):
            command = self._command(written, [*words, *reached], stdin, files)
        command.beside = beside
        output = self.walk.call(command)
        self.walk.flow.written.note_text(command, output)
        return self.walk.flow.after_redirects(command, output)

    def _command(
        self, written: Sequence[str], words: Sequence[str], stdin: str = "", redirects: Sequence[Redirect] = ()
    ) -> Command:
        command = Command(words, self.walk.cwd, stdin, redirects)
        command.written = Command(written, self.walk.cwd).words
        command.variables = dict(self.exported)
        command.is_repeated = True  # A cmdlet takes each file of a wildcard in turn.
        return command

    def _reached_env_files(self, command: Command) -> list[str]:
        has_wildcard = any("*" in path or "?" in path for path in read_paths(command))
        if command.name not in ("cat", "head", "grep") or not has_wildcard or self.walk.scope.is_remote:
            return []
        from agnostic_ai.guards.shells.windows_wildcards import reached_env_files

        marks = marks_in(command.stdin_marks + command.word_marks)
        return reached_env_files(command, list(map(self.walk.flow.source, marks)))

    def _was_read(self, file: str, sources: list[Command]) -> bool:
        path = Command([], self.walk.cwd).path(file)
        for source in sources:
            if any(kind == READ and source.path(word) == path for kind, word in effects_of(source)):
                return True
        return False
