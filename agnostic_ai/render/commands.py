"""Slash commands."""

from __future__ import annotations

import re

from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Target
from agnostic_ai.native.forms import form_at
from agnostic_ai.render.fields import default_fields, prompt_file, resolved_fields, translate, with_native
from agnostic_ai.render.injections import braced, to_braces
from agnostic_ai.render.kept import body_at, keepers_by_path


def render_commands(ctx: Context) -> None:
    for target in ctx.targets:
        for spec in _commands_for(ctx, target):
            _place(ctx, target, spec)
        for spec in ctx.specs("commands"):
            if not spec.reaches(target.name) and (elsewhere := _read_from_peer(ctx, target, spec)):
                ctx.note_leak(target, spec, elsewhere)


def _commands_for(ctx: Context, target: Target) -> list[Spec]:
    specs = ctx.specs("commands", target)
    taken = {spec.name for spec in specs}
    for kind in ("skills", "agents"):
        if ctx.option(target, f"emit-{kind}-as-commands"):
            specs += [_as_command(spec) for spec in ctx.specs(kind, target) if spec.name not in taken]
    return specs


def _place(ctx: Context, target: Target, spec: Spec) -> None:
    folder = _folder(ctx, target)
    if not target.commands:
        ctx.unsupported(target, spec)
    elif kept := ctx.kept_places(spec, target):
        for path in kept:
            _write(ctx, form_at(target, "commands", path), spec, path, is_kept=True)
    elif folder:
        path = f"{folder}/{spec.name}{target.commands.suffix}"
        if ctx.is_kept_for_another(spec, path):
            ctx.unsupported(target, spec, f"another command is kept at {path}")
        elif not _is_kept_in(ctx, spec, folder, target.commands.suffix):
            _write(ctx, target, spec, path, is_kept=False)
    elif not target.commands.as_skills:
        ctx.unsupported(target, spec, "it has no folder for commands here; a skill would reach it")


def _is_kept_in(ctx: Context, spec: Spec, folder: str, suffix: str) -> bool:
    """A link can make another harness's folder this one's too."""
    return any(path.startswith(f"{folder}/") and path.endswith(suffix) for path in keepers_by_path(ctx, spec))


def commands_as_skills(ctx: Context, target: Target, spec: Spec) -> bool:
    if not target.commands or not target.commands.as_skills or _folder(ctx, target):
        return False
    return not _read_from_peer(ctx, target, spec)


def _folder(ctx: Context, target: Target) -> str | None:
    if not target.commands:
        return None
    return ctx.path(target, target.commands.at, "commands-dir")


def _read_from_peer(ctx: Context, target: Target, spec: Spec) -> str | None:
    """The folder of another harness from which the target already loads the command, if any."""
    if not target.commands:
        return None
    reads = ctx.paths(target, target.commands.also_reads)
    folders = (_folder(ctx, peer) for peer in ctx.peers(target) if reads and spec.reaches(peer.name))
    return next((folder for folder in folders if folder in reads), None)


def _as_command(spec: Spec) -> Spec:
    fields = {key: spec.fields[key] for key in ("description", "argument-hint") if key in spec.fields}
    return spec._replace(kind="commands", fields=fields)


def _write(ctx: Context, target: Target, spec: Spec, path: str, is_kept: bool) -> None:
    commands = target.commands
    assert commands
    body = body_at(ctx, spec, [target], path)
    if not commands.positional and (found := re.search(r"\$[1-9](?![0-9.,])", body)):
        ctx.note(target, spec, f"{target.title} does not expand {found[0]}", "body")
    text = body
    if commands.braces:
        text = to_braces(body)
    if not commands.runs_shell and re.search(r"(?<!\S)!`", text):
        ctx.note(target, spec, f"{target.title} does not run !`command`", "body")
    if not commands.braces and (foreign := braced(body)):
        ctx.note(target, spec, f"{target.title} does not expand {foreign}", "body")
    shared = default_fields(spec, body, is_kept) | resolved_fields(ctx, target, spec)
    fields = translate(ctx, target, spec, shared, commands.takes, commands.takes_unknown) | commands.always
    fields = with_native(fields, spec, target)
    text = text.replace("$ARGUMENTS", commands.arguments)
    content = prompt_file(ctx, target, fields, text, commands.body_key, is_kept)
    ctx.file([target], path, content, "commands", [spec.file], is_kept=is_kept)
