"""The files that a harness must not read."""

from __future__ import annotations

import re

from agnostic_ai.model.capabilities import Capability
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import PATTERNS, WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Target
from agnostic_ai.model.values import Permission
from agnostic_ai.render.body import body_for
from agnostic_ai.render.settings import write_permissions


def render_ignore(ctx: Context) -> None:
    for target in ctx.targets:
        specs = ctx.specs("ignore", target)
        path = target.ignore and ctx.path(target, target.ignore, "ignore-file")
        if path:
            if lines := [line for spec in specs for line in _patterns(ctx, target, spec)]:
                ctx.block([target], path, "\n".join(lines), "ignores", [spec.file for spec in specs], PATTERNS)
            continue
        for spec in specs:
            if target.settings and target.settings.path_rules:
                _deny_reads(ctx, target, spec)
            else:
                ctx.unsupported(target, spec)
                ctx.note(target, spec, "it can still read the ignored files", "patterns", WARNING)


def _patterns(ctx: Context, target: Target, spec: Spec) -> list[str]:
    body = body_for(ctx, spec, [target])
    blocks = re.findall(r"(?ms)^(?:```|~~~)[^\n]*\n(.*?)^(?:```|~~~)", body)
    return [line for line in "\n".join(blocks or [body]).split("\n") if line.strip()]


def _deny_reads(ctx: Context, target: Target, spec: Spec) -> None:
    rules = []
    for pattern in map(str.strip, _patterns(ctx, target, spec)):
        if pattern.startswith("!"):
            ctx.note(target, spec, f"a deny rule has no exceptions, so `{pattern}` has no effect", "patterns")
        elif not pattern.startswith("#"):
            rules.append(Permission("deny", Capability("Read", pattern + "**" * pattern.endswith("/")), spec))
    write_permissions(ctx, target, rules)
