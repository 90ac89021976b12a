"""What a shell keeps from one command to the next: its variables, its parameters and its folder."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from agnostic_ai.guards.command import UNKNOWN, Command, CommandOptions

MAX_VALUES = 64  # A variable or a word is followed to this many values.


class Scope:
    """A variable has several values where a loop sets it."""

    def __init__(self, cwd: str) -> None:
        self.variables: dict[str, list[str]] = {}
        self.exported: set[str] = set()  # Each command gets the variables with these names.
        self.pushed: list[str] = []  # `popd` returns to these folders.
        self.hidden: dict[str, list[str]] = {}  # The running function's local variables hide these values.
        self.failed_cd: Command | None = None  # The script has not yet gone on from this failure.
        self.is_remote = False  # The shell runs on another machine or in a container.
        self._start_in(cwd)

    def _start_in(self, cwd: str) -> None:
        self.variables.clear()
        self.variables.update(PWD=[cwd], HOME=[os.path.expanduser("~")], SHELL=["/bin/sh"])
        self.variables["TMPDIR"] = [os.environ.get("TMPDIR", "/tmp")]

    @property
    def cwd(self) -> str:
        return self.variables["PWD"][0]

    @cwd.setter
    def cwd(self, folder: str) -> None:
        self.variables["PWD"] = [folder]

    def inherited(self, name: str) -> str:
        """The value of a variable that the script has not set. The guard has the same environment as the shell."""
        if self.is_remote:
            return UNKNOWN
        return os.environ.get(name) or UNKNOWN

    def exports(self) -> dict[str, str]:
        return {name: self.variables[name][0] for name in self.exported if name in self.variables}

    def enter(self, shell: Command) -> None:
        """Take the folder and the variables of a new shell. A variable that it only inherits keeps all its values."""
        inherited = self.exports()
        for name, value in shell.variables.items():
            if inherited.get(name) != value:
                self.variables[name] = [value]
        self.exported.update(shell.variables)
        self.cwd = shell.cwd

    @contextmanager
    def subshell(self) -> Iterator[None]:
        saved, exported, failed_cd = dict(self.variables), set(self.exported), self.failed_cd
        yield
        self.exported, self.failed_cd = exported, failed_cd
        self.variables.clear()
        self.variables.update(saved)

    @contextmanager
    def other_machine(self) -> Iterator[None]:
        """No variable of this machine reaches a command that runs there."""
        was_remote, self.is_remote = self.is_remote, True
        with self.subshell():
            self._start_in(UNKNOWN)
            yield
        self.is_remote = was_remote

    @contextmanager
    def function(self, arguments: Sequence[str]) -> Iterator[None]:
        """A function has its own parameters and local variables. It shares the rest with its caller."""
        parameters, hidden = self.parameters(), self.hidden
        self.hidden = {}
        self.set_parameters([parameters[0], *arguments])
        yield
        for name, values in self.hidden.items():
            if values:
                self.variables[name] = values
            else:
                self.variables.pop(name, None)
        self.set_parameters(parameters)
        self.hidden = hidden

    def add_items(self, name: str, items: list[str]) -> None:
        """An empty array has one empty value, which goes when the array gets an item."""
        known = [item for item in self.variables.get(name, []) if item]
        self.variables[name] = [*known, *items][:MAX_VALUES]

    def make_local(self, name: str) -> None:
        self.hidden.setdefault(name, self.variables.get(name, []))

    def parameters(self) -> list[str]:
        """The values of `$0`, `$1` and so on."""
        return [self.variables.get("0", [UNKNOWN])[0], *self.variables.get("@", [])]

    def set_parameters(self, given: Sequence[str]) -> None:
        for name in [name for name in self.variables if name.isdigit()]:
            del self.variables[name]
        self.variables.update({str(number): [word] for number, word in enumerate(given)})
        self.variables["@"] = list(given[1:])
        self.variables["BASH_SOURCE"] = list(given[:1])

    def shift(self) -> None:
        file, *arguments = self.parameters()
        self.set_parameters([file, *arguments[1:]])

    def read_input(self, command: Command, marks: str) -> None:
        """Set the variables of `read` or `mapfile`. After `IFS== read name value`, the name tells nothing."""
        valued = "d n N p t u" if command.name == "read" else "d n O s u"
        names = CommandOptions(command.arguments, valued).operands
        lines = command.stdin.splitlines() or [UNKNOWN]
        separator = command.variables.get("IFS")
        for position, name in enumerate(names):
            self.variables[name] = [_fields(line, separator, len(names))[position] + marks for line in lines]
        if len(names) > 1 and separator == "=":
            self.variables[names[0]] = [line.partition("=")[0] for line in lines]

    def change_folder(self, command: Command) -> None:
        named = CommandOptions(command.arguments).first_operand or self.variables["HOME"][0]
        if command.name == "pushd":
            self.pushed.append(self.cwd)
        elif command.name == "popd":
            named = self.pushed.pop() if self.pushed else UNKNOWN
        folder = command.path(named)
        if named == "-":
            folder = self.variables.get("OLDPWD", [UNKNOWN])[0]
        self.variables.update(OLDPWD=[self.cwd], PWD=[folder])


def _fields(line: str, separator: str | None, count: int) -> list[str]:
    """What `read` gives each of its variables. Each gets all of a line whose fields are not known."""
    if count == 1 or separator == "" or not line.replace("\t", " ").isprintable():
        return [line] * count
    fields = line.split(separator, count - 1)
    return fields if len(fields) == count else [line] * count
