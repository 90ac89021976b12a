"""A hook's event and matcher in a target's dialect."""

from __future__ import annotations

import re
from collections.abc import Mapping

from agnostic_ai.model.context import Context
from agnostic_ai.model.events import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.model.globs import split_list
from agnostic_ai.model.outputs import NOTE, WARNING
from agnostic_ai.model.spec import BUILTIN, Fields, Spec
from agnostic_ai.model.target import Hooks, Target
from agnostic_ai.native.hook_events import TOOL_EVENTS, portable_event

_LOSS_LEVELS = {"before-tool": WARNING, "after-tool": NOTE}


class Inexpressible(Exception):
    """The target cannot take this hook; the text says why."""


def event_of(ctx: Context, fields: Fields) -> str | None:
    """The portable event of a hook spec, which may give it in the words of any enabled harness."""
    event = fields.get("on") or fields.get("event")
    if event == "after-edit":
        return "after-tool"
    if "on" in fields or event in COMMON_EVENTS:
        return event
    return portable_event(event, COMMON_EVENTS, *(target.hooks.events for target in ctx.targets if target.hooks))


def trigger(ctx: Context, target: Target, hooks: Hooks, spec: Spec, fields: Fields) -> tuple[str, str]:
    """The native event and matcher. Another harness's names are translated where there is an equal."""
    on, matcher = event_of(ctx, fields), fields.get("matcher", "")
    if "event" in fields and _is_own_event(target, hooks, spec, fields["event"], on):
        return fields["event"], matcher
    if on not in hooks.events:
        raise Inexpressible(f"{target.title} has no `{fields.get('event') or on}` event")
    if "match" in fields or fields.get("on") == "after-edit":
        matcher = _from_kinds(ctx, target, hooks, spec, fields.get("match", ["edit"]))
    elif matcher and on in TOOL_EVENTS and "matcher" not in spec.native(target.name):
        matcher, unknown = _translated(ctx, hooks, matcher, fields.get("event"))
        _note_unknown(ctx, target, spec, str(on), unknown)
    elif matcher and on == "session-start" and not _tells_starts_apart(hooks):
        ctx.note(target, spec, f"it does not say why a session starts, so `{matcher}` may not hold", "matcher")
    return hooks.events[str(on)], matcher


def _is_own_event(target: Target, hooks: Hooks, spec: Spec, event: str, on: str | None) -> bool:
    """Whether the target has this event beside those that have portable names."""
    if event in hooks.events.values() or (on is not None and event not in COMMON_EVENTS.values()):
        return False
    is_routed_here = "event" in spec.native(target.name) or spec.fields.get("target") == [target.name]
    return bool(re.fullmatch(hooks.more_events, event)) or (is_routed_here and on is None)


def _note_unknown(ctx: Context, target: Target, spec: Spec, on: str, tools: list[str]) -> None:
    if tools and spec.fields.get("target") != [target.name]:
        message = f"no tool like `{'|'.join(tools)}` is known there, so that part of the matcher may never fire"
        ctx.note(target, spec, message, "matcher", _LOSS_LEVELS[on])


def _tells_starts_apart(hooks: Hooks) -> bool:
    event = hooks.events["session-start"]
    return bool(hooks.write) or (event == COMMON_EVENTS["session-start"] and event not in hooks.ungrouped_events)


def _from_kinds(ctx: Context, target: Target, hooks: Hooks, spec: Spec, kinds: list[str]) -> str:
    if "any" in kinds:
        return ""
    matchers = []
    for kind, _, server in (text.partition(":") for text in kinds):
        if kind == "mcp" and "{}" not in hooks.tools.get(kind, "{}"):
            ctx.note(target, spec, "it does not name a tool's server, so the hook runs for every server", "match")
        if kind in hooks.tools:
            matchers.append(hooks.tools[kind].replace("{}", re.sub(r"([^\w-])", r"\\\1", server)))
        elif len(kinds) > 1:
            ctx.note(target, spec, f"no `{kind}` tool is known there to match", "match")
    if not matchers:
        raise Inexpressible(f"no `{kinds[0]}` tool is known for {target.title} to match")
    if "shell" in kinds and spec.layer == BUILTIN and hooks.wire.powershell_tool:
        matchers.append(hooks.wire.powershell_tool)
    return "|".join(dict.fromkeys(matchers))


def _translated(ctx: Context, hooks: Hooks, matcher: str, event: str | None) -> tuple[str, list[str]]:
    """The matcher in the target's tool names, and its alternatives that have no equal there."""
    origin = _origin(ctx, hooks, event)
    if origin == hooks.tools or not hooks.tools or matcher in ("*", ".*"):
        return matcher, []
    given = alternatives(matcher)
    equals = {name: _equals(name, origin, hooks.tools) or _by_job(ctx, name, hooks) for name in given}
    names = [own for name in given for own in equals[name] or [name]]
    if names != given:
        matcher = "|".join(dict.fromkeys(names))
    return matcher, [name for name in given if not equals[name]]


def _origin(ctx: Context, hooks: Hooks, event: str | None) -> Mapping[str, str]:
    """The tool names that a matcher is written in, as the spelling of its event tells."""
    origins = [t.hooks.tools for t in ctx.targets if t.hooks and event in t.hooks.events.values()]
    if not origins or event in COMMON_EVENTS.values():
        return COMMON_TOOLS
    if hooks.tools in origins:
        return hooks.tools
    return origins[0]


def _by_job(ctx: Context, name: str, hooks: Hooks) -> list[str]:
    """The target's tools that do the job of a tool outside the kinds, such as `Grep` or another's `apply_patch`."""
    if name in hooks.wire.tool_kinds or any(name in tool.names.split("|") for tool in hooks.wire.calls):
        return [name]
    if same := [tool.names for tool in hooks.wire.calls if tool.common == name]:
        return "|".join(same).split("|")
    kinds = {name: kind for t in ctx.targets if t.hooks for name, kind in t.hooks.wire.tool_kinds.items()}
    if kinds.get(name) in hooks.tools:
        return hooks.tools[kinds[name]].split("|")
    return []


def alternatives(matcher: str) -> list[str]:
    """`^(A|B)$|C` as A, B and C."""
    found = []
    for part in split_list(matcher, "|"):
        part = part.removeprefix("^").removesuffix("$")
        group = re.fullmatch(r"\((?:\?:)?([^()]*)\)", part)
        if group:
            found += alternatives(group[1])
        else:
            found.append(part)
    return found


def _equals(name: str, origin: Mapping[str, str], tools: Mapping[str, str]) -> list[str]:
    """The target's names for a tool of the origin's."""
    if mcp := re.fullmatch(r"mcp__(.+?)(?:__(.+))?", name):
        if "mcp" not in tools:
            return []
        if tools["mcp"] == COMMON_TOOLS["mcp"]:
            return [name]
        return [tools["mcp"].removesuffix(".*").replace("{}", mcp[1]) + (mcp[2] or ".*")]
    for kind, names in origin.items():
        if name in names.split("|") and kind in tools:
            own = tools[kind].split("|")
            if set(own) <= set(names.split("|")):
                return [name]
            return own
    if any(name in names.split("|") for names in tools.values()):
        return [name]
    return []
