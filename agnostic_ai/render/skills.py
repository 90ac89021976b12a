"""Writes each skill's copies, and notes what a harness loses of it."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from agnostic_ai.formats.markdown.frontmatter import markdown
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import LINK_MODE, WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Target
from agnostic_ai.native.forms import SKILL_FILE, USER_ONLY
from agnostic_ai.render.commands import commands_as_skills
from agnostic_ai.render.fields import note_lost, resolved_fields
from agnostic_ai.render.injections import braced
from agnostic_ai.render.kept import has_own_version
from agnostic_ai.render.skill_placement import PER_TARGET, Copy, SkillReader, deciders, document, place, skill_readers
from agnostic_ai.source.checks import scope_of

# A harness ignores those of these fields that it does not act on, so they can stay in a copy that several read.
_BEHAVIOUR = ("argument-hint", "disable-model-invocation", "user-invocable", "allowed-tools", "context", "agent")
_CONDITIONS = ("hooks", "paths", "tools", "can", "readonly")
_ACTED_ON = frozenset((*_BEHAVIOUR, *PER_TARGET, *_CONDITIONS))


def render_skills(ctx: Context) -> None:
    readers = {kind: skill_readers(ctx, kind) for kind in ("skills", "commands", "agents")}
    able = {reader.target.name for reader in readers["skills"]}
    for spec in (*ctx.specs("skills"), *_converted(ctx)):
        spec = spec._replace(scope=scope_of(spec, spec.fields))
        for target in ctx.targets:
            if target.name not in able and spec.reaches(target.name):
                ctx.unsupported(target, spec)
        copies = place(ctx, spec, readers[spec.kind])
        for copy in copies:
            _write(ctx, spec, copy)
        for reader in readers[spec.kind]:
            _note_arrival(ctx, spec, reader, copies)
            if reader.skills.lists_once and ctx.kept_places(spec, reader.target):
                _note_hidden_version(ctx, spec, reader, copies)


def _converted(ctx: Context) -> Iterator[Spec]:
    """Commands and agents, for the targets that take them as skills."""
    taken = {spec.name for spec in ctx.specs("skills") if not spec.fields.get("disabled")}
    for kind in ("commands", "agents"):
        for spec in ctx.specs(kind):
            wanting = [target for target in ctx.targets if _takes_as_skill(ctx, target, spec)]
            if wanting and spec.name not in taken:
                taken.add(spec.name)
                routing = {"target": [target.name for target in wanting], "places": {}}
                yield spec._replace(fields={**spec.fields, **routing})
                continue
            for target in wanting:
                ctx.unsupported(target, spec, "it would become a skill, and there is one of that name")


def _takes_as_skill(ctx: Context, target: Target, spec: Spec) -> bool:
    if not spec.reaches(target.name) or ctx.kept_places(spec, target):
        return False
    if spec.kind == "commands":
        return commands_as_skills(ctx, target, spec)
    return bool(ctx.option(target, "agents"))


def _write(ctx: Context, spec: Spec, copy: Copy) -> None:
    fields, body = document(ctx, spec, copy, report=True)
    targets = [reader.target for reader in copy.readers]
    made = _extra_files(ctx, spec, copy)
    for reader in copy.readers:
        _note_losses(ctx, spec, reader, body, copy)
        if copy.keepers and not fields.get(USER_ONLY):
            _note_open_copy(ctx, spec, reader, copy)
    is_kept = bool(copy.keepers)
    if not is_kept:
        body = ctx.header(targets) + body
    text = markdown(fields, body)
    for home in (copy.home, *_workspace_homes(ctx, spec, copy)):
        ctx.file(targets, f"{home}/{SKILL_FILE}", text, "skills", [spec.file], is_kept=is_kept)
        for name, data in made.items():
            ctx.file(targets, f"{home}/{name}", data, "skills", [spec.file])
        for name, asset in spec.assets.items():
            if name not in made:
                ctx.file(targets, f"{home}/{name}", asset.data, "skills", [asset.file], asset.mode)
    for link in copy.links:
        ctx.file(targets, link, posixpath.relpath(copy.home, posixpath.dirname(link)), "skills", [spec.file], LINK_MODE)


def _extra_files(ctx: Context, spec: Spec, copy: Copy) -> dict[str, bytes]:
    """The files that harnesses want beside `SKILL.md`, made from the skill's fields."""
    made: dict[str, bytes] = {}
    assets = {name: asset.data for name, asset in spec.assets.items()}
    for reader in deciders(ctx, copy.readers):
        if reader.skills.extra_files:
            fields = spec.fields_for(reader.target.name)
            if reader.is_user_only:
                fields = {USER_ONLY: True} | fields
            made |= reader.skills.extra_files(fields, assets)
    return made


def _workspace_homes(ctx: Context, spec: Spec, copy: Copy) -> Iterator[str]:
    """The skill's folder in each subfolder that its `workspaces` field names."""
    for reader in copy.readers:
        if "workspaces" in reader.skills.takes and not ctx.is_global:
            for name in spec.fields_for(reader.target.name).get("workspaces", ()):
                yield f"{name.strip('/')}/{reader.own}/{spec.name}"


def _note_losses(ctx: Context, spec: Spec, reader: SkillReader, body: str, copy: Copy) -> None:
    target = reader.target
    for key, value in resolved_fields(ctx, target, spec).items():
        if key in _ACTED_ON and key not in reader.skills.takes:
            note_lost(ctx, target, spec, key, value)
    if not reader.skills.claude_syntax and (syntax := _claude_syntax_in(body)):
        ctx.note(target, spec, f"{target.title} does not expand {syntax} in a skill", "body")
    if spec.kind == "commands" and (foreign := braced(body)):
        ctx.note(target, spec, f"{target.title} does not expand {foreign}", "body")
    if spec.scope and reader.ways_to(copy, ""):
        ctx.note(target, spec, f"offered in the whole project, not only in {spec.scope}/", "scope")


def _note_open_copy(ctx: Context, spec: Spec, reader: SkillReader, copy: Copy) -> None:
    """The reader shares another harness's kept copy, which lets the model start the skill."""
    if USER_ONLY in reader.skills.takes and spec.fields_for(reader.target.name).get(USER_ONLY):
        remedy = f"remove that key from `x-{copy.keepers[0].target.name}`"
        message = f"`{USER_ONLY}` is lost: it reads {copy.home}, which is kept without it; {remedy}"
        ctx.note(reader.target, spec, message, USER_ONLY, WARNING)


def _claude_syntax_in(body: str) -> str:
    """The first placeholder or inline command that only Claude expands, if there is one."""
    if "$ARGUMENTS" not in body and "!`" not in body:
        return ""  # This is many times faster than the pattern's search.
    found = re.search(r"\$ARGUMENTS|!`(?<!\S..)", body)
    return found[0] if found else ""


def _note_arrival(ctx: Context, spec: Spec, reader: SkillReader, copies: list[Copy]) -> None:
    ways = sorted(way for copy in copies for way in reader.ways_to(copy, spec.scope))
    folders = list(dict.fromkeys(folder for _, folder in ways))
    if not folders:
        return
    if spec.reaches(reader.target.name):
        if len(folders) > 1 and not reader.skills.lists_once:
            message = f"may be listed twice: other harnesses need it in {' and '.join(folders)}"
            ctx.note(reader.target, spec, message, "duplicate")
    elif spec.kind == "skills":
        ctx.note_leak(reader.target, spec, folders[0])
    else:
        message = f"offered as a skill from {folders[0]}, where other harnesses need it"
        ctx.note(reader.target, spec, message, "duplicate")


def _note_hidden_version(ctx: Context, spec: Spec, reader: SkillReader, copies: list[Copy]) -> None:
    """A harness may prefer a folder that another needs to the one where its own version is kept."""
    found = [(way, copy) for copy in copies for way in reader.ways_to(copy, spec.scope)]
    if not found:
        return
    _, first = min(found, key=lambda pair: pair[0])
    others = [other.target for other in first.keepers or first.readers]
    if reader not in first.readers and has_own_version(ctx, spec, reader.target, others):
        ctx.note(reader.target, spec, f"it loads {first.home} in place of its own version", "places", WARNING)
