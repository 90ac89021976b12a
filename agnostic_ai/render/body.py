"""A spec's text for the targets that read one file: fences and variables."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agnostic_ai.formats.markdown.imports import import_lines
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.context import Context
from agnostic_ai.model.kinds import (
    prompt_part,
)
from agnostic_ai.model.spec import INSTRUCTIONS, Spec
from agnostic_ai.model.target import Target

_VARIABLE = r"\{\{\$(?:((?:SKILLS|AGENTS|COMMANDS|RULES)_DIR|MCP_FILE)|(AGENT|SKILL):([^{}\s]+))\}\}"


def body_for(ctx: Context, spec: Spec, readers: Sequence[Target], report: bool = True) -> str:
    text = spec.body
    if "::targets" in text:
        text = _without_fences(ctx, spec, readers, report)
    if "@" in text and spec.kind in (INSTRUCTIONS, "reviews"):
        text = _with_imports(ctx, spec, text, readers, report)
    if report and spec.kind == "rules":
        for found in import_lines(text):
            _note_unloaded(ctx, spec, readers, f"it does not load `@{found.path}`; put that text in the rule")
    if "{{$" in text:
        text = re.sub(_VARIABLE, lambda found: _variable(ctx, spec, found, readers, report), text)
    return text


def _with_imports(ctx: Context, spec: Spec, text: str, readers: Sequence[Target], report: bool) -> str:
    """Lone `@path` lines, for readers that do not all follow them."""
    followers = [bool(target.instructions and target.instructions.imports) for target in ctx.deciders(readers)]
    if spec.kind == INSTRUCTIONS and all(followers):
        return text
    mode = ctx.manifest.get("sync", "resolve-imports") if spec.kind == INSTRUCTIONS else "inline"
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
    kept, is_open, is_kept = [], False, True
    for line in spec.body.split("\n"):
        if line.startswith("::targets "):
            named = set(line.split()[1:])
            is_open, is_kept = True, bool(named & deciders)
            for target in readers:
                if report and is_kept != (target.name in named):
                    fate = "reaches it too" if is_kept else "cannot reach it"
                    message = f"text fenced for {', '.join(sorted(named))} {fate}, as they share a file"
                    ctx.note(target, spec, message, "::target")
        elif is_open and line.rstrip() == "::end":
            is_open, is_kept = False, True
        elif is_kept:
            kept.append(line)
    return "\n".join(kept).strip("\n")


def _variable(ctx: Context, spec: Spec, found: re.Match[str], readers: Sequence[Target], report: bool) -> str:
    place, kind, name = found.groups()
    deciders = ctx.deciders(readers)
    if kind:
        neutral = f"the {{}} {kind.lower()}"
        parts = [target.agents if kind == "AGENT" else target.skills for target in deciders]
        forms = {part.mention if part else neutral for part in parts}
        return (forms.pop() if len(forms) == 1 else neutral).format(name)
    paths = {_place(ctx, target, place) for target in deciders}
    if len(paths) == 1 and (path := paths.pop()):
        return path
    why = "the harnesses that share this file differ on it" if len(deciders) > 1 else "it has no such place"
    if report:
        for target in readers:
            ctx.note(target, spec, f"{found[0]} stays as written: {why}", "variable")
    return found[0]


def _place(ctx: Context, target: Target, variable: str) -> str | None:
    if variable == "MCP_FILE":
        return target.mcp and ctx.named_path(target, target.mcp.at, "mcp-file")
    part = prompt_part(target, variable.removesuffix("_DIR").lower())
    return ctx.named_path(target, part.at, variable.lower().replace("_", "-")) if part else None
