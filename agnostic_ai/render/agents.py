"""Subagents, and the limits on their tools."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping

from agnostic_ai.model.capabilities import Capability, capabilities
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import NOTE, WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Agents, Json, Target
from agnostic_ai.model.values import Limits
from agnostic_ai.render.body import body_for
from agnostic_ai.render.fields import prompt_file, resolved_fields, summary, translate, with_native


def render_agents(ctx: Context) -> None:
    folders = {t.name: ctx.path(t, t.agents.at, "agents-dir") for t in ctx.targets if t.agents}
    for spec in ctx.specs("agents"):
        written = {folders.get(target.name) for target in ctx.targets if spec.reaches(target.name)}
        readers: dict[str, list[Target]] = {}
        for target in ctx.targets:
            if not spec.reaches(target.name):
                for folder in ctx.paths(target, (target.agents.at, *target.agents.also_reads) if target.agents else ()):
                    if folder in written:
                        ctx.note_leak(target, spec, folder)
            elif ctx.option(target, "agents") == "skill":
                continue
            elif target.agents and (own := folders[target.name]):
                readers.setdefault(f"{own}/{_name(ctx, target, spec)}{target.agents.suffix}", []).append(target)
            else:
                ctx.unsupported(target, spec)
        for path, group in readers.items():
            _write(ctx, spec, path, group)


def _name(ctx: Context, target: Target, spec: Spec) -> str:
    pattern = target.agents.name_pattern if target.agents else ""
    name = re.sub(f"[^{pattern}]", "-", spec.name.lower()) if pattern else spec.name
    if name != spec.name:
        ctx.note(target, spec, f"named `{name}` here, since it refuses other characters", "name")
    return name


def _write(ctx: Context, spec: Spec, path: str, group: list[Target]) -> None:
    """A file that several harnesses read gets the fields on which they agree."""
    body = body_for(ctx, spec, group) or spec.fields.get("description") or spec.name  # an empty one is refused
    wanted = {t.name: _fields(ctx, t, t.agents, spec, body) for t in group if t.agents}
    first, *others = ctx.deciders(group)
    fields = {k: v for k, v in wanted[first.name].items() if all(wanted[t.name].get(k) == v for t in others)}
    for target in group:
        for key in sorted(wanted[target.name].keys() - fields.keys()):
            ctx.note(target, spec, f"`{key}` is left out, since other harnesses read {path} too", key, WARNING)
    assert first.agents
    ctx.file(group, path, prompt_file(ctx, first, fields, body, first.agents.body_key), "agents", [spec.file])


def _fields(ctx: Context, target: Target, agents: Agents, spec: Spec, body: str) -> Json:
    name = _name(ctx, target, spec)
    shared: Json = {"name": name, "description": summary(spec, body), **resolved_fields(ctx, target, spec)}
    shared["name"] = name
    listed = shared.pop("tools", None) if "tools" in shared else shared.pop("can", None)
    limits = Limits(
        None if listed is None or "*" in listed or "tools" in spec.native(target.name) else capabilities(listed),
        capabilities(shared.pop("disallowedTools", [])),
        shared.pop("readonly", False),
        lambda field, message: ctx.note(target, spec, message, field, NOTE),
        lambda field, message: ctx.note(target, spec, message, field, WARNING),
    )
    fields = translate(ctx, target, spec, shared, agents.takes, agents.takes_unknown)
    fields = fields | {key: value for key, value in agents.always.items() if key not in fields}
    if limits.allowed is not None or limits.refused:
        fields |= (agents.limit or _no_limits)(limits)
    return with_native(fields, spec, target)


def _no_limits(limits: Limits) -> Json:
    limits.warn_lists_lost()
    if limits.readonly:
        limits.warn("readonly", "the `readonly` limit is lost: its agents cannot be made read-only")
    return {}


def claude_limits(limits: Limits) -> Json:
    """Claude's two comma-separated lists, which others have copied."""
    fields: Json = {}
    if limits.allowed is not None:
        fields["tools"] = ", ".join(map(str, limits.allowed)) or []
    if limits.refused:
        fields["disallowedTools"] = ", ".join(map(str, limits.refused))
    return fields


def tool_list(
    names: Mapping[str, tuple[str, ...]], mcp: Callable[[str, str], str] | None = None, key: str = "tools"
) -> Callable[[Limits], Json]:
    """Limits as one list of allowed tools. `names` maps Claude's tools; `mcp` spells a server and a tool, or `*`."""

    def limit(limits: Limits) -> Json:
        refused = {name for capability in limits.refused for name in names.get(capability.tool, ())}
        if limits.allowed is None:
            limits.note("tools", "it has no list of denied tools, so the agent gets only its other built-in ones")
        tools: list[str] = []
        for capability in map(Capability, names) if limits.allowed is None else limits.allowed:
            if capability.tool == "mcp" and mcp:
                server, _, tool = capability.argument.partition("/")
                tools.append(mcp(server, tool or "*"))
            elif capability.tool not in names:
                limits.note("tools", f"it has no tool like `{capability}`")
            else:
                if capability.argument:
                    limits.warn("tools", f"the limit in `{capability}` is lost: the agent gets the whole tool")
                tools += [name for name in names[capability.tool] if name not in refused]
        return {key: list(dict.fromkeys(tools))}

    return limit
