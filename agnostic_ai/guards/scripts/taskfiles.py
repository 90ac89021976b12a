"""The tasks of a Taskfile and of those that it includes. Asking Task itself would run its variables' commands."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.guards.command import Command
from agnostic_ai.guards.scripts.fields import table, texts
from agnostic_ai.guards.scripts.script import MAX_FILES, text_in
from agnostic_ai.guards.scripts.task_templates import expanded, with_variables

_NAMES = [stem + end for end in (".yml", ".yaml", ".dist.yml", ".dist.yaml") for stem in ("Taskfile", "taskfile")]


class Task(NamedTuple):
    taskfile: Taskfile
    name: str
    fields: dict[str, Any]
    wildcards: tuple[str, ...] = ()  # These parts of the called name stand for each `*` in the task's.


def taskfile_at(path: str) -> str:
    """The file itself, or the Taskfile in the folder. It is empty if there is none."""
    return next(filter(os.path.isfile, [path, *(os.path.join(path, name) for name in _NAMES)]), "")


class Taskfile:
    def __init__(
        self, file: str, folder: str, inherited: Mapping[str, str], opened: list[str], given: dict[str, str]
    ) -> None:
        """The command line's variables are `given`, and replace the file's own."""
        self.file = file
        self.folder = folder  # Its tasks run here.
        self.opened = opened  # The call has read these files.
        opened.append(file)
        self.data = _parsed(file)
        known = with_variables({**inherited, "TASKFILE_DIR": os.path.dirname(file)}, self.data.get("env"))
        declared = {name: value for name, value in table(self.data.get("vars")).items() if name not in given}
        self.variables = with_variables(known | given, declared)
        self._included: dict[str, Taskfile] = {}

    def task(self, name: str) -> Task | None:
        return next(self._tasks_called(name), None)

    def _tasks_called(self, name: str) -> Iterator[Task]:
        """The tasks that answer to the name, in the order in which Task prefers them."""
        if name in self._tasks:
            yield Task(self, name, self._tasks[name])
        for taskfile, inner_name in self._places_of(name):
            yield from taskfile._tasks_called(inner_name)
        for own, fields in self._tasks.items():
            if name in texts(fields.get("aliases")):
                yield Task(self, own, fields)
            elif wildcards := _wildcards(own, name):
                yield Task(self, own, fields, wildcards)

    @cached_property
    def _tasks(self) -> dict[str, dict[str, Any]]:
        """A task may be only its steps."""
        tasks = table(self.data.get("tasks"))
        return {name: table(fields) or {"cmds": fields} for name, fields in tasks.items()}

    def _places_of(self, name: str) -> Iterator[tuple[Taskfile, str]]:
        """Each included file that may have the task, and the task's name there."""
        for key, entry in table(self.data.get("includes")).items():
            fields = table(entry) or {"taskfile": entry}
            inner_name = _name_within(name, key, fields)
            if inner_name and (taskfile := self._include(key, fields)):
                yield taskfile, inner_name

    def _include(self, key: str, fields: dict[str, Any]) -> Taskfile | None:
        if key not in self._included and len(self.opened) < MAX_FILES:
            folder = self.folder
            if "dir" in fields:
                folder = self._path(fields["dir"])
            file = taskfile_at(self._path(fields.get("taskfile")))
            variables = with_variables(self.variables, fields.get("vars"))
            self._included[key] = Taskfile(file, folder, variables, self.opened, {})
        return self._included.get(key)

    def _path(self, template: Any) -> str:
        return Command([], os.path.dirname(self.file)).path(expanded("".join(texts(template)), self.variables))


def _name_within(name: str, key: str, fields: dict[str, Any]) -> str:
    """The name that an included file has for the task. It is empty if the name does not lead there."""
    if fields.get("flatten"):
        return name
    for namespace in (key, *texts(fields.get("aliases"))):
        if name == namespace:
            return "default"
        if name.startswith(f"{namespace}:"):
            return name.removeprefix(f"{namespace}:")
    return ""


def _wildcards(pattern: str, name: str) -> tuple[str, ...]:
    """The parts of the name that stand for each `*` of the pattern. There are none if it does not match."""
    start, *pieces = pattern.split("*")
    if not pieces or not name.startswith(start) or not name.endswith(pieces[-1]):
        return ()
    rest = name.removeprefix(start).removesuffix(pieces[-1])
    parts: list[str] = []
    for piece in filter(None, reversed(pieces[:-1])):
        rest, found, part = rest.rpartition(piece)
        if not found:
            return ()
        parts.insert(0, part)
    return (rest, *parts)


def _parsed(file: str) -> dict[str, Any]:
    """Task runs nothing from a file that it cannot read."""
    try:
        return table(parse_yaml(text_in(file), file).value)
    except InputError:
        return {}
