"""Binds a cmdlet's arguments to its parameters, as PowerShell does."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from agnostic_ai.guards.command import WALKED, marks_in, names, without_marks
from agnostic_ai.guards.files.windows import from_windows

Argument = list[str]  # One argument has several values if it is an array, such as `a, b`.

# These parameters of the known cmdlets take no value. Any other takes one.
_SWITCHES = names(
    "recurse force whatif confirm verbose debug raw wait passthru nonewline asbytestream append noclobber container"
    " name directory file hidden readonly system followsymlink simplematch casesensitive quiet list notmatch"
    " allmatches noemphasis usebasicparsing usedefaultcredentials skipcertificatecheck skiphttperrorcheck resume"
    " nonewwindow update notypeinformation resolve parent leaf unique asplaintext removedata removeoem autosize"
)
_OTHER_NAMES = {
    **dict.fromkeys(names("literalpath lp pspath filepath"), "path"),
    "wi": "whatif",
    "cf": "confirm",
    "args": "argumentlist",
    "type": "itemtype",
}


class Parameters:
    def __init__(self, arguments: list[Argument], declared: str, stdin: str, switches: Sequence[str] = ()) -> None:
        """`declared` lists the positional parameters in order, then a `;`, then others that take a value."""
        positional, _, others = declared.partition(";")
        self.stdin = stdin
        self._switches = _SWITCHES.union(switches)
        self.given: dict[str, list[str]] = {}
        self._valued = [*positional.split(), *others.split()]
        operands = self._bind_named(arguments)
        free = [name for name in positional.split() if name not in self.given]
        for position, operand in enumerate(operands if free else []):
            # PowerShell refuses an operand too many. The program of the same name on Linux and macOS does not.
            self.given.setdefault(free[min(position, len(free) - 1)], []).extend(operand)

    def _bind_named(self, arguments: list[Argument]) -> list[Argument]:
        """Returns the arguments that no name claims."""
        operands, waiting = [], list(arguments)
        while waiting:
            argument = waiting.pop(0)
            flag = _flag(argument)
            if not flag:
                operands.append(argument)
                continue
            name = self._full_name(flag[1].lower())
            values = self.given.setdefault(name, [])
            if flag[2]:
                values += [flag[2], *argument[1:]]
            elif self._is_switch(name):
                values.append("True")
            elif waiting and not _flag(waiting[0]):
                values += waiting.pop(0)
        return operands

    def _full_name(self, start: str) -> str:
        """A parameter's name may be cut short."""
        known = ["recurse", "force", *self._valued, *_OTHER_NAMES, *sorted(self._switches)]
        if start not in known:
            start = next((name for name in known if name.startswith(start)), start)
        return _OTHER_NAMES.get(start, start)

    def _is_switch(self, name: str) -> bool:
        is_posix_flag = len(name) <= 3 and name not in ("ea", "wa", "ev", "ov")
        return name not in self._valued and (name in self._switches or is_posix_flag or name == "recursive")

    def has(self, name: str) -> bool:
        return name in self.given and self.given[name] != ["False"]

    def values(self, name: str) -> list[str]:
        return self.given.get(name, [])

    def text(self, name: str) -> str:
        return " ".join(self.values(name))

    def paths(self, name: str = "path") -> list[str]:
        return [as_path(value) for value in self.values(name)]

    def paths_or_piped(self) -> list[str]:
        return self.paths() or [as_path(item) for item in items_of(self.stdin)]


def _flag(argument: Argument) -> re.Match[str] | None:
    return re.fullmatch(r"(?s)--?([A-Za-z][\w-]*)(?::(.*))?", "".join(argument[:1]))


def as_path(value: str) -> str:
    return from_windows(with_home(value.removeprefix(WALKED)))


def with_home(value: str) -> str:
    """A cmdlet takes `~` for the home, even within quotes."""
    if re.match(r"~($|[\\/])", value):
        return os.path.expanduser("~") + value[1:]
    return value


def items_of(output: str) -> list[str]:
    """What a command prints, as the items of a pipeline. Each carries the marks of the whole."""
    marks = marks_in(output)
    lines = [line + marks for line in without_marks(output).split("\n") if line]
    if marks and not lines:
        return [marks]
    return lines
