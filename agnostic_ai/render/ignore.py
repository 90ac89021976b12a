"""The files that a harness must not read."""

from __future__ import annotations

import re

from agnostic_ai.formats.markdown.blocks import pattern_markers
from agnostic_ai.model.capabilities import Capability
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import PATTERNS, WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Target
from agnostic_ai.model.values import Permission
from agnostic_ai.render.body import body_for
from agnostic_ai.render.kept_entries import kept_text


def render_ignore(ctx: Context) -> None:
    for target in ctx.targets:
        specs = ctx.specs("ignore", target)
        if path := _ignore_file(ctx, target):
            _write_block(ctx, target, specs, path)
            continue
        for spec in specs:
            if _has_read_rules(target):
                _note_exceptions(ctx, target, spec)
            else:
                ctx.unsupported(target, spec)
                ctx.note(target, spec, "the ignored files can still be read", "patterns", WARNING)


def denied_reads(ctx: Context, target: Target) -> list[Permission]:
    """The ignored files as permission rules, for a target that has such rules and no ignore file."""
    if _ignore_file(ctx, target) or not _has_read_rules(target):
        return []
    rules = []
    for spec in ctx.specs("ignore", target):
        for pattern in map(str.strip, _patterns(ctx, target, spec)):
            if pattern.endswith("/"):
                pattern += "**"
            if not pattern.startswith(("!", "#")):
                rules.append(Permission("deny", Capability("Read", pattern), spec))
    return rules


def _ignore_file(ctx: Context, target: Target) -> str | None:
    return target.ignore and ctx.path(target, target.ignore, "ignore-file")


def _has_read_rules(target: Target) -> bool:
    return bool(target.settings and (target.settings.path_rules or target.settings.read_rules))


def _write_block(ctx: Context, target: Target, specs: list[Spec], path: str) -> None:
    lines = [line for spec in specs for line in _patterns(ctx, target, spec)]
    if any(path in ctx.kept_places(spec, target) for spec in specs):
        lines = _lacking(lines, pattern_markers().remove(kept_text(ctx, path), path))
    if lines:
        ctx.block([target], path, "\n".join(lines), "ignore", [spec.file for spec in specs], PATTERNS)


def _lacking(lines: list[str], hand_written: str) -> list[str]:
    """The lines that a kept file lacks. An exception is repeated after a new line, since the last match wins."""
    present = {line.strip() for line in hand_written.split("\n")}
    lacking: list[str] = []
    for line in lines:
        if line.strip() not in present or (lacking and line.startswith("!")):
            lacking.append(line)
    return lacking


def _patterns(ctx: Context, target: Target, spec: Spec) -> list[str]:
    body = body_for(ctx, spec, [target])
    blocks = re.findall(r"(?ms)^(?:```|~~~)[^\n]*\n(.*?)^(?:```|~~~)", body)
    return [line for line in "\n".join(blocks or [body]).split("\n") if line.strip()]


def _note_exceptions(ctx: Context, target: Target, spec: Spec) -> None:
    for pattern in map(str.strip, _patterns(ctx, target, spec)):
        if pattern.startswith("!"):
            ctx.note(target, spec, f"a deny rule has no exceptions, so `{pattern}` has no effect", "patterns")
