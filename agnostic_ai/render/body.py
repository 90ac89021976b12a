"""A spec's text for the targets that read one file: fences and variables."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.imports import import_lines
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.context import Context
from agnostic_ai.model.kinds import (
    prompt_part,
)
from agnostic_ai.model.spec import INSTRUCTIONS, Spec
from agnostic_ai.model.target import Target

PLACE_VARIABLES = ("SKILLS_DIR", "AGENTS_DIR", "COMMANDS_DIR", "RULES_DIR", "MCP_FILE")
VARIABLE = r"\{\{\$(?:(" + "|".join(PLACE_VARIABLES) + r")|(AGENT|SKILL):([^{}\s]+))\}\}"


def body_for(ctx: Context, spec: Spec, readers: Sequence[Target], report: bool = True) -> str:
    text = spec.body
    if "::target" in text:
        text = _without_fences(ctx, spec, readers, report)
    text = fences.unescaped(text)
    if "@" in text and spec.kind in (INSTRUCTIONS, "reviews"):
        text = _with_imports(ctx, spec, text, readers, report)
    if report and spec.kind == "rules":
        for found in import_lines(text):
            _note_unloaded(ctx, spec, readers, f"it does not load `@{found.path}`; put that text in the rule")
    if "{{$" in text:
        text = re.sub(VARIABLE, lambda found: _variable(ctx, spec, found, readers, report), text)
    return text


def _with_imports(ctx: Context, spec: Spec, text: str, readers: Sequence[Target], report: bool) -> str:
    """Lone `@path` lines, for readers that do not all follow them."""
    followers = [bool(target.instructions and target.instructions.imports) for target in ctx.deciders(readers)]
    if spec.kind == INSTRUCTIONS and all(followers):
        return text
    mode = "inline"
    if spec.kind == INSTRUCTIONS:
        mode = ctx.manifest.get("sync", "resolve-imports")
    lines: list[str | None] = list(text.split("\n"))
    for found in import_lines(text):
        if mode == "strip":
            lines[found.line] = None
        elif mode == "inline" and (asset := ctx.project.included.get(found.path)):
            lines[found.line] = read_text(asset.data, asset.file).strip("\n")
        elif report:
            _note_unloaded(ctx, spec, readers, f"it does not load `@{found.path}`; see `sync.resolve-imports`")
    return "\n".join(line for line in lines if line is not None)


def _note_unloaded(ctx: Context, spec: Spec, readers: Sequence[Target], message: str) -> None:
    for target in readers:
        if not _follows_imports(target):
            ctx.note(target, spec, message, "import")


def _follows_imports(target: Target) -> bool:
    return bool(target.instructions and (target.instructions.imports or target.instructions.imports_in))


def _without_fences(ctx: Context, spec: Spec, readers: Sequence[Target], report: bool) -> str:
    deciders = {target.name for target in ctx.deciders(readers)}
    lines = spec.body.split("\n")
    if report:
        for marker in fences.markers(lines).values():
            if marker.targets:
                _note_shared_fence(ctx, spec, readers, set(marker.targets), deciders)
        for named in fences.alternatives(lines):
            if named.isdisjoint(deciders):
                _note_missing_wording(ctx, spec, readers, named)
    return "\n".join(lines[index] for index in fences.lines_for(lines, deciders)).strip("\n")


def _note_missing_wording(ctx: Context, spec: Spec, readers: Sequence[Target], named: set[str]) -> None:
    message = f"it gets no wording of a passage that is fenced for {', '.join(sorted(named))}; name it in one fence"
    for target in readers:
        ctx.note(target, spec, message, "::target")


def _note_shared_fence(
    ctx: Context, spec: Spec, readers: Sequence[Target], named: set[str], deciders: set[str]
) -> None:
    """Harnesses that share a file get the same text, whichever of them a fence names."""
    is_kept = bool(named & deciders)
    fate = "reaches it too" if is_kept else "cannot reach it"
    for target in readers:
        if is_kept != (target.name in named):
            message = f"text fenced for {', '.join(sorted(named))} {fate}, as they share a file"
            ctx.note(target, spec, message, "::target")


def _variable(ctx: Context, spec: Spec, found: re.Match[str], readers: Sequence[Target], report: bool) -> str:
    place, kind, name = found.groups()
    deciders = ctx.deciders(readers)
    if kind:
        return _mention(kind, deciders).format(name)
    paths = {_place(ctx, target, place) for target in deciders}
    if len(paths) == 1 and (path := paths.pop()):
        return path
    why = "it has no such place"
    if len(deciders) > 1:
        why = "the harnesses that share this file differ on it"
    if report:
        for target in readers:
            ctx.note(target, spec, f"{found[0]} stays as written: {why}", "variable")
    return found[0]


def _mention(kind: str, deciders: Sequence[Target]) -> str:
    """How the harnesses name an agent or a skill. It is plain words unless they all have the same form."""
    neutral = f"the {{}} {kind.lower()}"
    forms = set()
    for target in deciders:
        part = target.agents if kind == "AGENT" else target.skills
        if part is None:
            return neutral
        forms.add(part.mention)
    if len(forms) == 1:
        return forms.pop()
    return neutral


def _place(ctx: Context, target: Target, variable: str) -> str | None:
    if variable == "MCP_FILE":
        return target.mcp and ctx.named_path(target, target.mcp.at, "mcp-file")
    part = prompt_part(target, variable.removesuffix("_DIR").lower())
    if part:
        return ctx.named_path(target, part.at, variable.lower().replace("_", "-"))
    return None
