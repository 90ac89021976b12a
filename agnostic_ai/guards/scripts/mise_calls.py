"""The scripts that `mise run` would run."""

from __future__ import annotations

from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from agnostic_ai.guards.command import Command, CommandOptions, is_known, names
from agnostic_ai.guards.scripts.script import Script

if TYPE_CHECKING:
    from agnostic_ai.guards.scripts.mise_tasks import Task

_VALUED_FLAGS = "C cd E env j jobs o output s shell t tool timeout"
# A task may be run by its bare name, unless mise has a command of that name.
_OWN_COMMANDS = names(
    "activate cache config doctor env exec fmt generate install link lock ls outdated plugins prepare prune search set"
    " settings shell sync tasks tool trust uninstall unset up upgrade use version watch x"
)


class MiseCalls:
    """The calls of mise in one tool call. A chain of them reads a folder's tasks once."""

    def __init__(self) -> None:
        self.tasks: dict[str, dict[str, Task]] = {}

    def scripts(self, command: Command) -> list[Script]:
        """The scripts of the named tasks and of all that they depend on."""
        flags = _own_flags(command.arguments)
        folder = command.path(flags.last("C cd"))
        if not flags.operands or flags.has_exactly("n dry-run") or not is_known(folder):
            return []
        from agnostic_ai.guards.scripts.mise_tasks import tasks_above

        if folder not in self.tasks:
            self.tasks[folder] = tasks_above(folder)
        return _reached_scripts(self.tasks[folder], flags)


def _reached_scripts(tasks: dict[str, Task], flags: CommandOptions) -> list[Script]:
    waiting = _requests(flags.operands)
    reached: set[Task] = set()
    scripts: list[Script] = []
    while waiting:
        pattern, *arguments = waiting.pop(0)
        for task in _named(tasks, pattern):
            if task not in reached:
                reached.add(task)
                scripts += task.scripts(arguments)
                waiting += task.started()
                if not flags.has_exactly("skip-deps"):
                    waiting += task.dependencies()
    return scripts


def _named(tasks: dict[str, Task], pattern: str) -> list[Task]:
    if pattern in tasks:
        return [tasks[pattern]]
    return [task for name, task in tasks.items() if fnmatchcase(name, pattern)]


def _own_flags(arguments: list[str]) -> CommandOptions:
    """The flags on both sides of `run`. The operands are the tasks, and there are none for another command."""
    flags = CommandOptions(arguments, _VALUED_FLAGS, stop_at_operand=True)
    if flags.operands[:2] == ["tasks", "run"]:
        flags.operands = flags.operands[1:]
    if flags.first_operand in ("run", "r"):
        flags.read_past(1)
        flags.operands = flags.operands or ["default"]
    elif flags.first_operand in _OWN_COMMANDS:
        flags.operands = []
    return flags


def _requests(words: list[str]) -> list[list[str]]:
    """Each task's name with its arguments. `:::` stands between two of them."""
    requests: list[list[str]] = [[]]
    for word in words:
        if word == ":::":
            requests.append([])
        elif word != "--":
            requests[-1].append(word)
    return [request for request in requests if request]
