"""A hook's event and matcher in a target's dialect."""

from __future__ import annotations

import re
from collections.abc import Mapping

from agnostic_ai.hooks.names import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.render.context import Context
from agnostic_ai.render.target import Hooks, Target
from agnostic_ai.source.model import Fields, Spec


class Inexpressible(Exception):
    """The target cannot take this hook; the text says why."""


def portable_event(ctx: Context, fields: Fields) -> str | None:
    if "on" in fields:
        return "after-tool" if fields["on"] == "after-edit" else str(fields["on"])
    dialects = [COMMON_EVENTS, *(target.hooks.events for target in ctx.targets if target.hooks)]
    names = (on for events in dialects for on, native in events.items() if fields["event"] in (on, native))
    return next(names, None)


def trigger(ctx: Context, target: Target, hooks: Hooks, spec: Spec, fields: Fields) -> tuple[str, str]:
    """The native event and matcher. Another harness's names are translated where there is an equal."""
    on, matcher = portable_event(ctx, fields), fields.get("matcher", "")
    if "event" in fields:
        event = fields["event"]
        is_routed_here = "event" in spec.native(target.name) or spec.fields.get("target") == [target.name]
        is_own = re.fullmatch(hooks.more_events, event) or (is_routed_here and on is None)
        if is_own and (on is None or event in COMMON_EVENTS.values()) and event not in hooks.events.values():
            return event, matcher
    if on not in hooks.events:
        raise Inexpressible(f"{target.title} has no `{fields.get('event') or on}` event")
    if "match" in fields or fields.get("on") == "after-edit":
        matcher = _from_kinds(ctx, target, hooks, spec, fields.get("match", ["edit"]))
    elif matcher and on in ("before-tool", "after-tool") and "matcher" not in spec.native(target.name):
        matcher = _translated(ctx, hooks, matcher, fields.get("event"))
    return hooks.events[str(on)], matcher


def _from_kinds(ctx: Context, target: Target, hooks: Hooks, spec: Spec, kinds: list[str]) -> str:
    if "any" in kinds:
        return ""
    matchers = []
    for kind, _, server in (text.partition(":") for text in kinds):
        if kind in hooks.tools:
            matchers.append(hooks.tools[kind].replace("{}", re.sub(r"([^\w-])", r"\\\1", server)))
        elif len(kinds) > 1:
            ctx.note(target, spec, f"it has no `{kind}` tool to match", "match")
    if not matchers:
        raise Inexpressible(f"{target.title} has no `{kinds[0]}` tool to match")
    return "|".join(dict.fromkeys(matchers))


def _translated(ctx: Context, hooks: Hooks, matcher: str, event: str | None) -> str:
    if not re.fullmatch(r"[\w|]+", matcher):
        return matcher
    origins = [t.hooks.tools for t in ctx.targets if t.hooks and event in t.hooks.events.values()]
    origin: Mapping[str, str] = origins[0] if origins and event not in COMMON_EVENTS.values() else COMMON_TOOLS
    names: list[str] = []
    for name in matcher.split("|"):
        kind = next((kind for kind, tools in origin.items() if name in tools.split("|")), "")
        own = hooks.tools.get(kind, name).split("|")
        names += [name] if set(own) <= set(origin.get(kind, "").split("|")) else own
    return "|".join(dict.fromkeys(names))
