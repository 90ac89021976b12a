"""One line that says when to read a text, for a harness that cannot load it on a condition."""

from __future__ import annotations

from collections.abc import Sequence

from agnostic_ai.base.file_names import composed
from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import INSTRUCTIONS, LOCAL, PROJECT, Spec
from agnostic_ai.model.target import ON_REQUEST, Target
from agnostic_ai.model.values import Rule
from agnostic_ai.native.generated_text import glob_pointer, request_pointer
from agnostic_ai.render.body import body_for


def rule_pointer(ctx: Context, spec: Spec, rule: Rule, readers: Sequence[Target]) -> str:
    file = file_to_read(ctx, spec, readers)
    if rule.globs:
        return glob_pointer(rule.globs, file)
    return request_pointer(rule.description, file)


def file_to_read(ctx: Context, spec: Spec, readers: Sequence[Target]) -> str:
    """The spec's own file where every clone has it and its text needs no rendering, and else a copy."""
    is_plain = body_for(ctx, spec, readers, report=False) == spec.body
    is_own = spec.layer in (PROJECT, LOCAL) and spec.beneath is None
    is_inside = ctx.is_global or not spec.file.startswith(("/", "~", "../"))
    if is_plain and is_own and is_inside:
        return composed(spec.file)
    first = ctx.deciders(readers)[0]
    name = spec.name if is_plain else f"{spec.name}.{first.name}"
    return f"{ctx.path(first, ON_REQUEST)}/{spec.kind}/{name}.md"


def write_copy(ctx: Context, spec: Spec, readers: Sequence[Target]) -> None:
    """Write the file that a pointer names, unless that is the spec itself."""
    path = file_to_read(ctx, spec, readers)
    if path != composed(spec.file):
        text = ctx.header(readers) + body_for(ctx, spec, readers, report=False) + "\n"
        ctx.file(readers, path, text, INSTRUCTIONS, [spec.file])
