"""The recipes that `make` would run. Asking make itself would run the file's `$(shell ...)` calls."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator

from agnostic_ai.guards.command import UNKNOWN, Command, CommandOptions
from agnostic_ai.guards.scripts.script import MAX_FILES, MAX_VALUE, Script, text_in

MAX_DEPTH = 8  # Variables are followed through this many others.
_VALUED_FLAGS = "C f I o W directory file makefile"
_ASSIGNMENT = r"(?:export\s+|override\s+)?([\w.-]+)\s*([:?+!]*)=\s*(.*)"
_RULE = r"([^:=#]+?)\s*::?(?!=)([^;#=]*)(?:;(.*)|#.*)?"
_REFERENCE = r"\$(\$|\((?:[^()]|\([^()]*\))*\)|\{[^{}]*\}|.)"
_INCLUDES = ("include ", "-include ", "sinclude ")
_OPENS_BLOCK = ("ifeq", "ifneq", "ifdef", "ifndef", "define")


def make_recipes(command: Command, is_secret: Callable[[str], bool]) -> list[Script]:
    """The recipes of the named targets and of their prerequisites, a script for each line.

    An included file that `is_secret` is not read, since a question would quote its values.
    """
    options = CommandOptions(command.arguments, _VALUED_FLAGS)
    if options.has("n q dry-run just-print question"):
        return []
    shell = Command(["sh"], command.path(options.last("C directory")))
    candidates = options.values("f file makefile") or ["GNUmakefile", "makefile", "Makefile"]
    file = next(filter(os.path.isfile, map(shell.path, candidates)), "")
    given = dict(word.split("=", 1) for word in options.operands if "=" in word)
    makefile = _Makefile(shell, given, is_secret)
    makefile.read(file)
    goals = [word for word in options.operands if "=" not in word and not word.isdigit()]
    scripts: list[Script] = []
    for target in makefile.in_order(goals or [makefile.default_goal]):
        scripts.extend(Script(file, line, shell, name=target) for line in makefile.shell_lines(target))
    return scripts


class _Makefile:
    """Plain rules and variables. What stands in a conditional block may not apply, so it is left out."""

    def __init__(self, shell: Command, given: dict[str, str], is_secret: Callable[[str], bool]) -> None:
        self.shell = shell
        self.is_secret = is_secret
        self.files: list[str] = []
        self.given = given  # The command line sets these variables, and wins over the file.
        self.variables = {"MAKE": "make", "RM": "rm -f", "CURDIR": shell.cwd, **given}
        self.values: dict[str, str] = {}  # These variables have been expanded since the last assignment.
        self.prerequisites: dict[str, list[str]] = {}
        self.recipes: dict[str, list[str]] = {}

    def read(self, file: str) -> None:
        self.files.append(file)
        targets: list[str] = []
        for line in _unconditional_lines(text_in(file)):
            if line.startswith("\t"):
                for target in targets:
                    self.recipes[target].append(line)
            elif line.lstrip().startswith(_INCLUDES):
                self._include(self.expanded(line.partition("#")[0]).split()[1:])
            elif assignment := re.fullmatch(_ASSIGNMENT, line.strip()):
                self._assign(*assignment.groups())
            elif rule := re.fullmatch(_RULE, line.strip()):
                targets = self._add_rule(*rule.groups())

    @property
    def default_goal(self) -> str:
        first = next((target for target in self.recipes if not target.startswith(".") and "%" not in target), "")
        return self.variables.get(".DEFAULT_GOAL", first)

    def in_order(self, goals: list[str]) -> list[str]:
        """The goals that have a rule, and all that they need, with prerequisites first."""
        found: dict[str, None] = {}
        waiting = list(goals)
        while waiting:
            target = waiting.pop()
            if target in self.recipes and target not in found:
                found[target] = None
                waiting += self.prerequisites[target]
        return list(reversed(found))

    def shell_lines(self, target: str) -> list[str]:
        """The target's recipe as the shell gets it, without the marks that tell make how to run a line."""
        self.values["@"] = target
        return [self.expanded(line).lstrip("@-+ \t") for line in self.recipes[target]]

    def expanded(self, text: str, depth: int = 0) -> str:
        return re.sub(_REFERENCE, lambda reference: self._value(_name_in(reference[1]), depth), text)

    def _value(self, name: str, depth: int) -> str:
        if name == "$":
            return "$"
        if name.startswith("wildcard ") and depth < MAX_DEPTH:  # Both the shell and `include` expand a pattern too.
            return self.expanded(name.removeprefix("wildcard "), depth + 1)
        if name not in self.variables and re.fullmatch(r"[A-Z]\w+", name):
            return f"${{{name}}}"  # Make takes it from the environment, as the shell would.
        if name in self.variables and name not in self.values and depth < MAX_DEPTH:
            self.values[name] = UNKNOWN  # A variable may refer to itself.
            value = self.expanded(self.variables[name], depth + 1)
            if len(value) <= MAX_VALUE:
                self.values[name] = value
        return self.values.get(name, UNKNOWN)

    def _include(self, patterns: list[str]) -> None:
        from glob import glob

        for pattern in patterns:
            for file in map(self.shell.path, sorted(glob(pattern, root_dir=self.shell.cwd))):
                if file not in self.files and len(self.files) < MAX_FILES and not self.is_secret(file):
                    self.read(file)

    def _assign(self, name: str, operator: str, text: str) -> None:
        value = text.partition("#")[0].strip()
        if operator == "!":
            value = UNKNOWN
        elif operator == "+":
            value = f"{self.variables.get(name, '')} {value}"
        if name not in self.given and (operator != "?" or name not in self.variables):
            self.variables[name] = value
            self.values.clear()

    def _add_rule(self, names: str, needed: str, first_line: str | None) -> list[str]:
        targets = self.expanded(names).split()
        for target in targets:
            self.prerequisites.setdefault(target, []).extend(self.expanded(needed).split())
            self.recipes.setdefault(target, [])
            if first_line:
                self.recipes[target].append(first_line)
        return targets


def _name_in(reference: str) -> str:
    if len(reference) > 1:
        return reference[1:-1]
    return reference


def _unconditional_lines(text: str) -> Iterator[str]:
    depth = 0
    for line in text.replace("\\\n", " ").splitlines():
        keyword = re.split(r"[\s(]", line.lstrip(" "))[0]
        if keyword in _OPENS_BLOCK:
            depth += 1
        elif keyword in ("endif", "endef"):
            depth -= 1
        elif depth <= 0:
            yield line
