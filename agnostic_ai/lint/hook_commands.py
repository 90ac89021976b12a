"""Hook commands that cannot run: an open quote, or a script that is not there."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.guards.command import Command, CommandOptions, is_known
from agnostic_ai.guards.shells.shell import commands_in, has_syntax_error
from agnostic_ai.lint.subject import Mistake, Subject
from agnostic_ai.model.spec import Spec
from agnostic_ai.registry import all_targets

_RUN_A_FILE = ("sh", "bash", "zsh", "python", "node", "ruby", "perl", "php", "tsx", "source", ".")
_TAKE_CODE = "c m e E p r"


def check_hook_commands(subject: Subject) -> Iterator[Mistake]:
    for spec in subject.own("hooks"):
        if spec.fields.get("shell") == "powershell":
            continue
        for command in spec.fields.get("command", ()):
            if spec.fields.get("args"):
                command = " ".join([command, *(f'"{word}"' for word in spec.fields["args"])])
            if not spec.fields.get("args") and _has_open_quote(command):
                problem = spec.problem("the command has a quote that is never closed", "close it", "command")
                yield Mistake("open-quote", problem)
            elif not subject.workspace.is_global:
                yield from _missing_scripts(subject, spec, command)


def _has_open_quote(command: str) -> bool:
    """Each reader alone has false alarms: shlex in a here-document, and the grammar at rare syntax."""
    try:
        shlex.split(command, comments=True)
    except ValueError:
        return has_syntax_error(command)
    return False


def _missing_scripts(subject: Subject, spec: Spec, script: str) -> Iterator[Mistake]:
    root = str(subject.workspace.root)
    names = {target.hooks.root_variable for target in all_targets() if target.hooks} - {""}
    settings = "".join(f"{name}={shlex.quote(root)}; " for name in sorted(names))
    try:
        commands = commands_in(settings + script, root)
    except RecursionError:
        return
    if any(command.name in ("test", "[", "command") for command in commands):
        return  # The hook looks before it runs anything.
    for command in commands:
        word = _script_of(command)
        if not word or not is_known(command.path(word)) or "*" in word:
            continue
        path = os.path.relpath(command.path(word), root).replace(os.sep, "/")
        if not subject.may_exist(path) and not _is_synced(subject, path):
            line = subject.line_with(spec, os.path.basename(path), "command")
            problem = Problem(f"the hook runs {path}, which does not exist", "add it, or correct the path", spec.file)
            yield Mistake("missing-script", problem._replace(line=line))


def _script_of(command: Command) -> str:
    if command.words and "/" in command.words[0] and command.name not in _RUN_A_FILE:
        return command.words[0]
    if command.name not in _RUN_A_FILE:
        return ""
    options = CommandOptions(command.arguments, _TAKE_CODE, stop_at_operand=True)
    if options.flags or not os.path.splitext(options.first_operand)[1]:
        return ""
    return options.first_operand


def _is_synced(subject: Subject, path: str) -> bool:
    """Whether sync copies a file of this name from the source. Loading has checked those in `scripts/`."""
    project = subject.source.personal
    names = {os.path.basename(name) for name in (*project.scripts, *project.overlays)}
    names.update(os.path.basename(name) for spec in project.specs for name in spec.assets)
    return path.startswith(f"{SOURCE}/scripts/") or (path.startswith(".") and os.path.basename(path) in names)
