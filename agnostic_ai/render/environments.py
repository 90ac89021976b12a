"""Worktree set-up and development commands."""

from __future__ import annotations

import re
import shlex
from contextlib import suppress

from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import PROJECT, Spec
from agnostic_ai.model.target import Json, Target
from agnostic_ai.model.values import Environment
from agnostic_ai.render.fields import note_lost
from agnostic_ai.render.hooks.commands import Finished


def render_environments(ctx: Context) -> None:
    for target in ctx.targets:
        own = None if ctx.is_global else target.environments
        takes = (*own.takes, *own.by_hook) if own else ()
        merged = Environment({}, [])
        for spec in ctx.specs("environments", target):
            fields = spec.fields_for(target.name)
            if not any(fields.get(key) for key in takes):
                ctx.unsupported(target, spec, f"it takes only {', '.join(takes)}" if takes else "")
                continue
            merged.sources.append(spec.file)
            merged.fields.update({key: fields[key] for key in ("name", *takes) if fields.get(key)})
            for key in fields:
                if key not in takes:
                    note_lost(ctx, target, spec, key, fields[key])
        if own and merged.fields.keys() & own.takes:
            own.write(ctx, target, merged)
        for field, template in own.by_hook.items() if own else ():
            if field in merged.fields:
                command = start_command(template, merged.fields[field], ctx.survey.git_prefix)
                hook = {"on": "session-start", "matcher": "startup", "command": [command], "target": [target.name]}
                ctx.added_hooks.append(Spec("hooks", field, merged.sources[-1], PROJECT, hook))


def start_command(template: str, commands: list[str], folder: str) -> Finished:
    """The template, with the commands in place of `{}`. They print to stderr, which the model does not see."""
    root, script = '"$(git rev-parse --show-toplevel)"/' + shlex.quote(folder or "."), shlex.quote("\n".join(commands))
    return Finished(template.replace("{}", f"(cd {root} && sh -ec {script}) >&2"))


def started_fields(target: Target, command: str) -> Json:
    """`start_command` backwards: the field that a hook's command stands for, if any."""
    for field, template in target.environments.by_hook.items() if target.environments else ():
        before, after = map(re.escape, template.split("{}"))
        if found := re.search(rf"(?s){before}\(cd .*? && sh -ec (.*)\) >&2{after}\Z", command):
            with suppress(ValueError):  # an edit left its quotes unpaired
                return {field: " ".join(shlex.split(found[1])).split("\n")}
    return {}


def argument_list(command: list[str]) -> list[str]:
    """A program and its arguments. One string that needs a shell gets one."""
    if len(command) > 1:
        return command
    line = "".join(command)
    return line.split() if re.fullmatch(r"[\w./-]+( +[\w./:=@,+-]+)*", line) else ["sh", "-c", line]
