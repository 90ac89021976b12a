"""Subagents, and the limits on their tools."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from itertools import chain, count

from agnostic_ai.model.capabilities import capabilities
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import NOTE, WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Agents, Json, Target
from agnostic_ai.model.values import Limits
from agnostic_ai.render.fields import (
    default_fields,
    is_restriction,
    note_lost,
    prompt_file,
    resolved_fields,
    translate,
    with_native,
)
from agnostic_ai.render.kept import body_at, has_own_version, keepers_by_path
from agnostic_ai.render.permissions import policy_of

_LIMIT_FIELDS = ("tools", "can", "disallowedTools", "readonly")


def render_agents(ctx: Context) -> None:
    for spec in ctx.specs("agents"):
        kept = keepers_by_path(ctx, spec)
        borrowers: dict[str, list[Target]] = {path: [] for path in kept}
        copies: dict[str, list[Target]] = {}
        for target in ctx.targets:
            if not spec.reaches(target.name) or ctx.option(target, "agents") == "skill":
                continue
            if not target.agents or not (folder := ctx.path(target, target.agents.at, "agents-dir")):
                ctx.unsupported(target, spec)
            elif ctx.kept_places(spec, target):
                continue
            elif path := _kept_file_to_read(ctx, spec, target, folder, kept):
                borrowers[path].append(target)
            else:
                path = _free_path(ctx, spec, f"{folder}/{_name(ctx, target, spec)}", target.agents.suffix)
                copies.setdefault(path, []).append(target)
        for path, group in kept.items():
            content = _content(ctx, spec, path, group, is_kept=True)
            ctx.file([*group, *borrowers[path]], path, content, "agents", [spec.file], is_kept=True)
            for target in borrowers[path]:
                _note_ignored_restrictions(ctx, spec, target)
        for path, group in copies.items():
            ctx.file(group, path, _content(ctx, spec, path, group, is_kept=False), "agents", [spec.file])
        _note_leaks(ctx, spec, [*kept, *copies])


def _free_path(ctx: Context, spec: Spec, stem: str, suffix: str) -> str:
    """An agent of another name may be kept in the file that is named like this one."""
    paths = chain([f"{stem}{suffix}"], (f"{stem}-{number}{suffix}" for number in count(2)))
    return next(path for path in paths if not ctx.is_kept_for_another(spec, path))


def _kept_file_to_read(
    ctx: Context, spec: Spec, target: Target, folder: str, kept: Mapping[str, list[Target]]
) -> str | None:
    """Another harness's kept file that gives the target all that a copy of its own would."""
    assert target.agents
    others = tuple(f"{other}/" for other in ctx.paths(target, target.agents.also_reads))
    for path, keepers in kept.items():
        if path.startswith(f"{folder}/") and path.endswith(target.agents.suffix):
            return path
        if not path.startswith(others) or ctx.option(target, "agents-dir") or keepers[0] not in ctx.peers(target):
            continue
        keeps_limits = _limit_keys(target, spec) <= _limit_keys(keepers[0], spec)
        if keeps_limits and not has_own_version(ctx, spec, target, keepers):
            return path
    return None


def _limit_keys(target: Target, spec: Spec) -> set[str]:
    """The fields in which the target would state the agent's limits."""
    limits = _limits(spec.shared_fields(), lambda _field, _message, _level: None)
    if not target.agents or not target.agents.limit or (limits.allowed is None and not limits.refused):
        return set()
    return set(target.agents.limit(limits))


def _note_ignored_restrictions(ctx: Context, spec: Spec, target: Target) -> None:
    """The target reads another harness's file, and acts only on the fields that it knows."""
    assert target.agents
    for key, value in spec.fields_for(target.name).items():
        if is_restriction(key) and key not in (*_LIMIT_FIELDS, *target.agents.takes):
            note_lost(ctx, target, spec, key, value)


def _note_leaks(ctx: Context, spec: Spec, written: list[str]) -> None:
    for target in ctx.targets:
        if spec.reaches(target.name) or not target.agents:
            continue
        for folder in ctx.paths(target, (target.agents.at, *target.agents.also_reads)):
            if any(path.startswith(f"{folder}/") for path in written):
                ctx.note_leak(target, spec, folder)


def _name(ctx: Context, target: Target, spec: Spec) -> str:
    if not target.agents or not target.agents.name_pattern:
        return spec.name
    name = re.sub(f"[^{target.agents.name_pattern}]", "-", spec.name.lower())
    if name != spec.name:
        ctx.note(target, spec, f"named `{name}` here, since it refuses other characters", "name")
    return name


def _content(ctx: Context, spec: Spec, path: str, group: list[Target], is_kept: bool) -> str:
    """A file that several harnesses read gets the fields on which they agree."""
    body = body_at(ctx, spec, group, path) or spec.fields.get("description") or spec.name  # An empty one is refused.
    wanted = {t.name: _fields(ctx, t, t.agents, spec, body, is_kept) for t in group if t.agents}
    first, *others = ctx.deciders(group)
    fields = {k: v for k, v in wanted[first.name].items() if all(wanted[t.name].get(k) == v for t in others)}
    for target in group:
        for key in sorted(wanted[target.name].keys() - fields.keys()):
            ctx.note(target, spec, f"`{key}` is left out, since other harnesses read {path} too", key, WARNING)
    assert first.agents
    if first.agents.respell and not is_kept and first.agents.respell(body) != body:
        ctx.note(first, spec, "its prompt is respelled where the harness would take it for a template", "body")
        body = first.agents.respell(body)
    return prompt_file(ctx, first, fields, body, first.agents.body_key, is_kept)


def _limits(fields: Json, report: Callable[[str, str, str], None]) -> Limits:
    """`report` takes a field, a message and a level."""
    listed = fields.get("tools", fields.get("can"))
    allowed = None
    if listed is not None and "*" not in listed:
        allowed = capabilities(listed)
    return Limits(
        allowed,
        capabilities(fields.get("disallowedTools", [])),
        fields.get("readonly", False),
        lambda field, message: report(field, message, NOTE),
        lambda field, message: report(field, message, WARNING),
    )


def _fields(ctx: Context, target: Target, agents: Agents, spec: Spec, body: str, is_kept: bool) -> Json:
    name = _name(ctx, target, spec)
    shared = default_fields(spec, body, is_kept) | resolved_fields(ctx, target, spec)
    shared["name"] = name
    if "tools" in spec.native(target.name):
        shared.pop("can", None)
    limits = _limits(shared, lambda field, message, level: ctx.note(target, spec, message, field, level))
    shared = {key: value for key, value in shared.items() if key not in _LIMIT_FIELDS}
    fields = translate(ctx, target, spec, shared, agents.takes, agents.takes_unknown)
    fields = fields | {key: value for key, value in agents.always.items() if key not in fields}
    if limits.allowed is not None or limits.refused:
        fields |= (agents.limit or _no_limits)(limits._replace(policy=policy_of(ctx, target)))
    return with_native(fields, spec, target)


def _no_limits(limits: Limits) -> Json:
    limits.warn_lists_lost()
    if limits.readonly:
        limits.warn("readonly", "the `readonly` limit is lost: its agents cannot be made read-only")
    return {}
