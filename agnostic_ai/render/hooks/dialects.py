"""Which harness a user's hook was written for, and whether a target must translate for it."""

from __future__ import annotations

import re

from agnostic_ai.model.context import Context
from agnostic_ai.model.events import COMMON_DIALECT, COMMON_EVENTS
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Json, Target

NARROW_EVENT = "narrow event"  # Render adds this field, which no spec has.


def dialect_of(ctx: Context, target: Target, fields: Json) -> str:
    """A hook that is written under a harness's own name for its event speaks that harness's dialect."""
    event = fields.get("event")
    if event and event not in COMMON_EVENTS.values():
        owners = [one.name for one in (target, *ctx.targets) if one.hooks and event in one.hooks.events.values()]
        if target.name in owners:
            return target.name
        if owners and "dialect" not in fields:
            return owners[0]
    return str(fields.get("dialect", COMMON_DIALECT))


def narrow_event(ctx: Context, target: Target, fields: Json) -> Json:
    """The portable trigger for another harness's event that is for one kind of tool. Any other hook gives none.

    A matcher on such an event tests the command's text, which no other harness can do.
    """
    event = fields.get("event", "")
    for peer in ctx.peers(target):
        if peer.hooks and event in peer.hooks.narrow_events and not fields.get("matcher"):
            on, kind = peer.hooks.narrow_events[event]
            return {"on": on, "match": [kind], "dialect": peer.name, NARROW_EVENT: event}
    return {}


def needs_translation(target: Target, dialect: str, on: str | None, prints_verdict: bool) -> bool:
    """A verdict becomes exit status 2, which not every harness obeys."""
    assert target.hooks
    wire = target.hooks.wire
    if on not in target.hooks.events or not wire.known:
        return False
    if dialect == COMMON_DIALECT:
        return on in wire.adapts
    if dialect == target.name:
        return prints_verdict and on in wire.adapts
    return True


def note_native_names(ctx: Context, target: Target, spec: Spec, dialect: str, command: str) -> None:
    """A script that waits for the harness's own tool name, and is given Claude's, would let everything through."""
    if dialect != COMMON_DIALECT or not target.hooks:
        return
    scripts = [asset.data for name, asset in ctx.project.scripts.items() if name in command]
    text = " ".join([command, *(script.decode(errors="replace") for script in scripts)])
    words = set(re.findall(r"\w+", text))
    if "tool_name" not in words:
        return
    quoted = set(re.findall(r"""(?<=["'])\w+(?=\\?["'])""", text))
    for tool in target.hooks.wire.calls:
        names = {name for name in tool.names.split("|") if name in quoted or ("_" in name and name in words)}
        if names and tool.common not in words and not words & {"Bash", "Edit", "Write", "Read"}:
            message = f"it tests for `{min(names)}` but is given `{tool.common}`; add `dialect: {target.name}`"
            ctx.note(target, spec, message, "dialect", WARNING)
            return
