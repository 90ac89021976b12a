"""Worktree set-up and development commands."""

from __future__ import annotations

import re
from typing import NamedTuple

from agnostic_ai.render.context import Context
from agnostic_ai.render.fields import note_lost
from agnostic_ai.render.target import At, Json, Target


class Environment(NamedTuple):
    """All of a target's environment specs as one: for each key, the last file wins."""

    fields: Json
    sources: list[str]

    def write_keys(self, ctx: Context, target: Target, at: At, values: Json) -> None:
        for key, value in values.items():
            if value:
                ctx.entry(target, str(ctx.path(target, at)), (key,), value, "environments", self.sources[-1])


def render_environments(ctx: Context) -> None:
    for target in ctx.targets:
        takes = target.environments.takes if target.environments and not ctx.is_global else ()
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
        if target.environments and merged.sources:
            target.environments.write(ctx, target, merged)


def argument_list(command: list[str]) -> list[str]:
    """A program and its arguments. One string that needs a shell gets one."""
    if len(command) > 1:
        return command
    line = "".join(command)
    return line.split() if re.fullmatch(r"[\w./-]+( +[\w./:=@,+-]+)*", line) else ["sh", "-c", line]
