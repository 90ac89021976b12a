"""Skills: as few copies as give each target its own version once."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from agnostic_ai.formats.markdown.frontmatter import markdown
from agnostic_ai.model.context import Context
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json, Skills, Target
from agnostic_ai.render.body import body_for
from agnostic_ai.render.commands import commands_as_skills
from agnostic_ai.render.fields import note_lost, resolved_fields, summary
from agnostic_ai.render.injections import braced

# Harnesses that do not act on these ignore them, so they can stay in a copy that several read.
_BEHAVIOUR = ("argument-hint", "disable-model-invocation", "user-invocable", "allowed-tools", "context", "agent")
_CONDITIONS = ("hooks", "paths", "tools", "can", "readonly")
_PER_TARGET = ("model", "effort")


def render_skills(ctx: Context) -> None:
    readers = [_Reader(ctx, target, target.skills) for target in ctx.targets if target.skills]
    # Those with no choice go first, so the others can share their copies.
    readers = sorted((r for r in readers if r.own), key=lambda r: (not ctx.is_shared(r.target), not r.is_bound))
    able = {reader.target.name for reader in readers}
    for spec in (*ctx.specs("skills"), *_converted(ctx)):
        for target in ctx.targets:
            if target.name not in able and spec.reaches(target.name):
                ctx.unsupported(target, spec)
        copies = _place(ctx, spec, readers)
        for folder, group in copies.items():
            _write(ctx, spec, folder, group)
        for reader in readers:
            _note_arrival(ctx, spec, reader, [folder for folder in reader.reads if folder in copies])


class _Reader:
    def __init__(self, ctx: Context, target: Target, skills: Skills) -> None:
        self.target = target
        self.skills = skills
        self.own = ctx.path(target, skills.at, "skills-dir") or ""
        self.is_moved = self.own != (ctx.real(skills.at.project or "") if not ctx.is_global else self.own)
        reads = ctx.paths(target, skills.reads)
        self.reads = list(dict.fromkeys(reads if self.own in reads else [self.own, *reads]))
        self.is_bound = self.is_moved or len(self.reads) == 1 or (not skills.lists_once and self.own == self.reads[0])


def _converted(ctx: Context) -> Iterator[Spec]:
    """Commands and agents, for the targets that take them as skills."""
    taken = {spec.name for spec in ctx.specs("skills") if not spec.fields.get("disabled")}
    for kind in ("commands", "agents"):
        for spec in ctx.specs(kind):
            wanting = [t for t in ctx.targets if spec.reaches(t.name) and _takes_as_skill(ctx, t, spec)]
            if wanting and spec.name not in taken:
                taken.add(spec.name)
                yield spec._replace(fields={**spec.fields, "target": [target.name for target in wanting]})
                continue
            for target in wanting:
                ctx.unsupported(target, spec, "it would become a skill, and there is one of that name")


def _takes_as_skill(ctx: Context, target: Target, spec: Spec) -> bool:
    if spec.kind == "commands":
        return commands_as_skills(ctx, target, spec)
    return bool(ctx.option(target, "agents"))


def _place(ctx: Context, spec: Spec, readers: list[_Reader]) -> dict[str, list[_Reader]]:
    copies: dict[str, list[_Reader]] = {}
    for reader in readers:
        if not spec.reaches(reader.target.name) or not ctx.option(reader.target, "shared-subagents", True):
            continue
        folder = reader.own
        seen = next((path for path in reader.reads if path in copies), None)
        if seen and not reader.is_moved:
            own_loses = reader.reads.index(seen) < reader.reads.index(folder) or not reader.skills.lists_once
            if own_loses or _document(ctx, spec, [reader], False) == _document(ctx, spec, copies[seen], False):
                folder = seen
        copies.setdefault(folder, []).append(reader)
    return copies


def _deciders(ctx: Context, group: Sequence[_Reader]) -> list[_Reader]:
    return [reader for reader in group if ctx.is_shared(reader.target)] or list(group)


def _document(ctx: Context, spec: Spec, group: Sequence[_Reader], report: bool) -> tuple[Json, str]:
    body = body_for(ctx, spec, [reader.target for reader in group], report)
    fields: Json = {"name": spec.name, "description": spec.fields.get("description") or summary(spec, body)}
    for reader in _deciders(ctx, group):
        own = resolved_fields(ctx, reader.target, spec) | dict(spec.native(reader.target.name))
        fields |= {key: value for key, value in own.items() if key not in _PER_TARGET or key in reader.skills.takes}
    hidden = ("workspaces", "disabled", "scope", "interface", "policy", "dependencies")
    return {key: value for key, value in fields.items() if value not in (None, "") and key not in hidden}, body


def _write(ctx: Context, spec: Spec, folder: str, group: list[_Reader]) -> None:
    fields, body = _document(ctx, spec, group, True)
    targets = [reader.target for reader in group]
    files = {name: (asset.data, asset.file, asset.mode) for name, asset in spec.assets.items()}
    made = {"SKILL.md": markdown(fields, ctx.header(targets) + body).encode()}
    is_scoped = all(reader.skills.scoped for reader in _deciders(ctx, group))
    bases = [f"{spec.scope}/{folder}" if spec.scope and is_scoped else folder]
    for reader in group:
        own = spec.fields_for(reader.target.name)
        if reader.skills.extra_files and reader in _deciders(ctx, group):
            made |= reader.skills.extra_files(own, {name: file[0] for name, file in files.items()})
        if "workspaces" in reader.skills.takes and not ctx.is_global:
            bases += [f"{workspace.strip('/')}/{reader.own}" for workspace in own.get("workspaces", ())]
        _note_losses(ctx, spec, reader, body, is_scoped)
    for base in bases:
        for name, (data, source, mode) in files.items():
            if name not in made:
                ctx.file(targets, f"{base}/{spec.name}/{name}", data, "skills", [source], mode)
        for name, data in made.items():
            ctx.file(targets, f"{base}/{spec.name}/{name}", data, "skills", [spec.file])


def _note_losses(ctx: Context, spec: Spec, reader: _Reader, body: str, is_scoped: bool) -> None:
    target = reader.target
    for key, value in resolved_fields(ctx, target, spec).items():
        if key in (*_BEHAVIOUR, *_PER_TARGET, *_CONDITIONS) and key not in reader.skills.takes:
            note_lost(ctx, target, spec, key, value)
    if not reader.skills.claude_syntax and (found := re.search(r"\$ARGUMENTS|!`(?<!\S..)", body)):
        ctx.note(target, spec, f"{target.title} does not expand {found[0]} in a skill", "body")
    if spec.kind == "commands" and (foreign := braced(body)):
        ctx.note(target, spec, f"{target.title} does not expand {foreign}", "body")
    if spec.scope and not is_scoped:
        ctx.note(target, spec, f"offered in the whole project, not only in {spec.scope}/", "scope")


def _note_arrival(ctx: Context, spec: Spec, reader: _Reader, folders: list[str]) -> None:
    if folders and spec.kind != "skills" and not spec.reaches(reader.target.name):
        message = f"offered as a skill from {folders[0]}, where other harnesses need it"
        ctx.note(reader.target, spec, message, "duplicate")
    elif folders and not spec.reaches(reader.target.name):
        ctx.note_leak(reader.target, spec, folders[0])
    elif len(folders) > 1 and not reader.skills.lists_once:
        message = f"may be listed twice: other harnesses need it in {' and '.join(folders)}"
        ctx.note(reader.target, spec, message, "duplicate")
