"""Slash commands."""

from __future__ import annotations

import re

from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Commands, Target
from agnostic_ai.render.body import body_for
from agnostic_ai.render.fields import prompt_file, resolved_fields, summary, translate, with_native
from agnostic_ai.render.injections import braced, to_braces


def render_commands(ctx: Context) -> None:
    for target in ctx.targets:
        folder = _folder(ctx, target)
        specs = ctx.specs("commands", target)
        taken = {spec.name for spec in specs}
        for kind in ("skills", "agents"):
            if ctx.option(target, f"emit-{kind}-as-commands"):
                specs += [_as_command(spec) for spec in ctx.specs(kind, target) if spec.name not in taken]
        for spec in specs:
            if target.commands and folder:
                _write(ctx, target, target.commands, spec, folder)
            elif not target.commands:
                ctx.unsupported(target, spec)
            elif not target.commands.as_skills:
                ctx.unsupported(target, spec, "it has no folder for commands here; a skill would reach it")
        for spec in ctx.specs("commands"):
            if not spec.reaches(target.name) and (elsewhere := _read_from_peer(ctx, target, spec)):
                ctx.note_leak(target, spec, elsewhere)


def commands_as_skills(ctx: Context, target: Target, spec: Spec) -> bool:
    if not target.commands or not target.commands.as_skills or _folder(ctx, target):
        return False
    return not _read_from_peer(ctx, target, spec)


def _folder(ctx: Context, target: Target) -> str | None:
    return ctx.path(target, target.commands.at, "commands-dir") if target.commands else None


def _read_from_peer(ctx: Context, target: Target, spec: Spec) -> str | None:
    reads = ctx.paths(target, target.commands.also_reads) if target.commands else []
    folders = (_folder(ctx, peer) for peer in ctx.peers(target) if reads and spec.reaches(peer.name))
    return next((folder for folder in folders if folder in reads), None)


def _as_command(spec: Spec) -> Spec:
    fields = {key: spec.fields[key] for key in ("description", "argument-hint") if key in spec.fields}
    return spec._replace(kind="commands", fields=fields)


def _write(ctx: Context, target: Target, commands: Commands, spec: Spec, folder: str) -> None:
    body = body_for(ctx, spec, [target])
    if not commands.positional and (found := re.search(r"\$[1-9](?![0-9.,])", body)):
        ctx.note(target, spec, f"{target.title} does not expand {found[0]}", "body")
    text = to_braces(body) if commands.braces else body
    if not commands.runs_shell and re.search(r"(?<!\S)!`", text):
        ctx.note(target, spec, f"{target.title} does not run !`command`", "body")
    if not commands.braces and (foreign := braced(body)):
        ctx.note(target, spec, f"{target.title} does not expand {foreign}", "body")
    shared = {"name": spec.name, "description": summary(spec, body)} | resolved_fields(ctx, target, spec)
    fields = translate(ctx, target, spec, shared, commands.takes, commands.takes_unknown) | commands.always
    fields = with_native(fields, spec, target)
    content = prompt_file(ctx, target, fields, text.replace("$ARGUMENTS", commands.arguments), commands.body_key)
    ctx.file([target], f"{folder}/{spec.name}{commands.suffix}", content, "commands", [spec.file])
