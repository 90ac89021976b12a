"""Worktree set-up and development commands."""

from __future__ import annotations

import re
import shlex
from contextlib import suppress

from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import FILE
from agnostic_ai.model.spec import PROJECT, Spec
from agnostic_ai.model.target import Environments, Json, Target
from agnostic_ai.model.values import Environment
from agnostic_ai.render.fields import note_lost
from agnostic_ai.render.hooks.commands import Finished
from agnostic_ai.render.kept_entries import kept_data

SCRIPT_FIELDS = ("setup", "cleanup", "install")
_KEYWORDS = "set|source|export|cd|if|then|else|elif|fi|for|while|until|do|done|case|esac|shopt|declare|function"


def render_environments(ctx: Context) -> None:
    for target in ctx.targets:
        if target.environments and not ctx.is_global:
            _render_for(ctx, target, target.environments)
        else:
            for spec in ctx.specs("environments", target):
                ctx.unsupported(target, spec)


def _render_for(ctx: Context, target: Target, own: Environments) -> None:
    takes = (*own.takes, *own.by_hook)
    merged = Environment({}, [])
    shells: dict[str, str | None] = {}
    for spec in ctx.specs("environments", target):
        fields = spec.fields_for(target.name)
        shell = fields.pop("shell", None)
        if not any(fields.get(key) for key in takes):
            ctx.unsupported(target, spec, f"it takes only {', '.join(takes)}")
            continue
        merged.sources.append(spec.file)
        for key, value in fields.items():
            if key not in takes:
                note_lost(ctx, target, spec, key, value)
            if value and key in ("name", *takes):
                merged.fields[key], shells[key] = value, shell
                if shell and _is_new_script(ctx, target, own, spec, key) and not all(map(is_plain, value)):
                    merged.fields[key] = [_in_shell(value, shell)]
    if merged.fields.keys() & own.takes:
        own.write(ctx, target, merged)
        _keep_equal_files(ctx, target, own)
    for field, template in own.by_hook.items():
        if field in merged.fields:
            command = start_command(template, merged.fields[field], ctx.survey.git_prefix, shells[field])
            hook = {"on": "session-start", "matcher": "startup", "command": [command], "target": [target.name]}
            ctx.added_hooks.append(Spec("hooks", field, merged.sources[-1], PROJECT, hook))


def _is_new_script(ctx: Context, target: Target, own: Environments, spec: Spec, field: str) -> bool:
    """Whether the field goes into a file of the harness that it was not written for."""
    if field not in SCRIPT_FIELDS or field not in own.takes:
        return False
    return field not in own.keys or ctx.path(target, own.keys[field].at) not in ctx.kept_places(spec, target)


def _keep_equal_files(ctx: Context, target: Target, own: Environments) -> None:
    """A kept file that sync writes whole keeps its bytes while its data are equal."""
    for path in ctx.paths(target, own.places):
        output = ctx.outputs.get((path, FILE))
        if output and path in ctx.survey.kept and kept_data(ctx, path) == parse_mapping(output.value.decode(), path):
            ctx.outputs[output.key] = output._replace(value=ctx.survey.kept[path])


def is_plain(command: str) -> bool:
    """Whether the line is a program with simple words, which means the same alone and in any shell."""
    return bool(re.fullmatch(rf"(?!(?:{_KEYWORDS})\b)[\w./-]+( +[\w./:=@,+-]+)*", command))


def _in_shell(commands: list[str], shell: str | None) -> str:
    """A list stops at its first failure. One script for a named shell runs as it is written."""
    if shell and len(commands) == 1:
        return shlex.join([shell, "-c", commands[0]])
    return shlex.join([shell or "sh", "-ec", "\n".join(commands)])


def start_command(template: str, commands: list[str], folder: str, shell: str | None) -> Finished:
    """The template, with the commands in place of `{}`. They print to stderr, which the model does not see."""
    root = '"$(git rev-parse --show-toplevel)"/' + shlex.quote(folder or ".")
    return Finished(template.replace("{}", f"(cd {root} && {_in_shell(commands, shell)}) >&2"))


def started_fields(target: Target, command: str) -> Json:
    """`start_command` backwards: the field that a hook's command stands for, if any, and its shell."""
    if not target.environments:
        return {}
    for field, template in target.environments.by_hook.items():
        before, after = map(re.escape, template.split("{}"))
        if found := re.search(rf"(?s){before}\(cd .*? && (\w+) (-e?c) (.*)\) >&2{after}\Z", command):
            with suppress(ValueError):  # An edit has left the quotes unpaired.
                script = " ".join(shlex.split(found[3]))
                fields: Json = {field: [script] if found[2] == "-c" else script.split("\n")}
                if found.group(1, 2) != ("sh", "-ec"):
                    fields["shell"] = found[1]
                return fields
    return {}


def argument_list(command: list[str]) -> list[str]:
    """A program and its arguments. One string that needs a shell gets one."""
    if len(command) > 1:
        return command
    line = "".join(command)
    if re.fullmatch(r"[\w./-]+( +[\w./:=@,+-]+)*", line):
        return line.split()
    return ["sh", "-c", line]
