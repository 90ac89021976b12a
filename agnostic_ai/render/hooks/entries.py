"""Hooks in each target's dialect."""

from __future__ import annotations

import math
import shlex
from collections.abc import Callable, Iterator

from agnostic_ai.formats.address import ABSENT, Step, lookup
from agnostic_ai.model.context import Context
from agnostic_ai.model.events import COMMON_EVENTS
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Hooks, Json, Target
from agnostic_ai.model.values import NativeHook
from agnostic_ai.render.fields import note_lost
from agnostic_ai.render.hooks.commands import (
    Finished,
    is_runtime_call,
    runtime_call,
    user_command,
    windows_command,
    with_arguments,
)
from agnostic_ai.render.hooks.events import Inexpressible, portable_event, trigger
from agnostic_ai.render.instructions.loading import loads_by_itself

TARGET_VARIABLE = "AGNOSTIC_AI_TARGET"
_TYPE_FIELDS = {
    "command": (),
    "http": ("url", "headers", "allowedEnvVars"),
    "mcp_tool": ("server", "tool", "input"),
    "prompt": ("prompt", "model"),
}
_READ_HERE = ("on", "match", "event", "matcher", "type", "command", "commandWindows", "args", "timeout", "loads")


def render_hooks(ctx: Context) -> None:
    specs = ctx.specs("hooks") + ctx.added_hooks
    native = {target.name: [list(_translate(ctx, target, spec)) for spec in specs] for target in ctx.targets}
    for target in ctx.targets:
        if not target.hooks:
            continue
        file = ctx.path(target, target.hooks.at, "hooks-file")
        runners = [p for p in ctx.peers(target) if p.hooks and file in ctx.paths(p, p.hooks.also_runs)]
        hooks = []
        for index, spec in enumerate(specs):
            # Those that run this file too must not, if they have their own copy or are not meant to have one.
            served = [peer for peer in runners if native[peer.name][index] or not spec.reaches(peer.name)]
            hooks += [_standing_down(hook, target.hooks, served) for hook in native[target.name][index]]
            if any(not _can_stand_down(hook, target.hooks) for hook in native[target.name][index]):
                for peer in served:
                    ctx.note(peer, spec, f"it may also run the copy in {file}, which cannot stand down", "duplicate")
        if hooks:
            (target.hooks.write or write_entries)(ctx, target, hooks)


def write_entries(ctx: Context, target: Target, hooks: list[NativeHook], path: str | None = None) -> None:
    dialect = target.hooks
    assert dialect
    path, base = path or ctx.path(target, dialect.at, "hooks-file"), dialect.address
    if dialect.fallback and path not in ctx.survey.foreign:
        # Creating our usual file would switch off the user's hooks in the other one, so ours join them.
        other = ctx.path(target, dialect.fallback.at)
        if lookup(ctx.survey.foreign.get(other or "", {}), dialect.fallback.address) not in (ABSENT, None, {}):
            path, base = other, dialect.fallback.address
    assert path
    for key, value in dialect.scaffold.items():
        ctx.entry(target, path, (key,), value, "hooks", hooks[0].source)
    for hook in hooks:
        key = next((key for key in (dialect.command_key, "url", "tool", "prompt") if key in hook.handler), "type")
        identity, matcher = {key: hook.handler.get(key)}, {"matcher": hook.matcher or None}
        if dialect.grouped and hook.event not in dialect.ungrouped_events:
            steps: tuple[Step, ...] = (matcher, "hooks", identity)
            value = hook.handler
        else:
            steps, value = (matcher | identity,), hook.handler | (matcher if hook.matcher else {})
        ctx.entry(target, path, (*base, hook.event, *steps), value, "hooks", hook.source)


def one_list(
    entry: Callable[[NativeHook], Json], *identity: str
) -> Callable[[Context, Target, list[NativeHook]], None]:
    """A `Hooks.write` for a harness that keeps all its hooks in one list. The `identity` keys tell them apart."""

    def write(ctx: Context, target: Target, hooks: list[NativeHook]) -> None:
        assert target.hooks
        path = str(ctx.path(target, target.hooks.at, "hooks-file"))
        for key, value in target.hooks.scaffold.items():
            ctx.entry(target, path, (key,), value, "hooks", hooks[0].source)
        for hook in hooks:
            fields = {key: value for key, value in entry(hook).items() if value}
            address: tuple[Step, ...] = (*target.hooks.address, {key: fields.get(key) for key in identity})
            ctx.entry(target, path, address, fields, "hooks", hook.source)

    return write


def _translate(ctx: Context, target: Target, spec: Spec) -> Iterator[NativeHook]:
    if not spec.reaches(target.name) or (spec.fields.get("loads") and loads_by_itself(ctx, target)):
        return
    fields, hooks = spec.fields_for(target.name), target.hooks
    if "event" in spec.native(target.name):
        fields = {key: value for key, value in fields.items() if key not in ("on", "match")}
    elif "on" in spec.native(target.name):
        fields.pop("event", None)
    if "matcher" in spec.native(target.name):
        fields.pop("match", None)
    try:
        if not hooks or not ctx.path(target, hooks.at, "hooks-file"):
            raise Inexpressible(ctx.user_level_hint(target, hooks and hooks.at, "hooks"))
        if not fields.keys() & {"on", "event"}:
            raise Inexpressible("it names no event for this target")
        if fields.get("type", "command") not in hooks.types:
            raise Inexpressible(f"{target.title} has no `{fields['type']}` hooks")
        if _is_powershell(fields) and "shell" not in hooks.takes:
            raise Inexpressible(f"{target.title} would run it in a POSIX shell")
        event, matcher = trigger(ctx, target, hooks, spec, fields)
        handlers = list(_handlers(ctx, target, hooks, spec, fields))
    except Inexpressible as why:
        ctx.unsupported(target, spec, str(why))
        if fields.keys() & {"on", "event"} and portable_event(ctx, fields) == "before-tool":
            ctx.note(target, spec, "this hook cannot block anything here", "on", WARNING)
        return
    on = portable_event(ctx, fields)
    if matcher and not hooks.tools and on in ("before-tool", "after-tool"):
        ctx.note(target, spec, f"its tool names are not known, so `{matcher}` is written as given", "matcher")
    if on == "prompt-submit" and hooks.wire.known and on not in hooks.wire.context_events:
        ctx.note(target, spec, "it takes no text from a prompt hook, so the output does not reach the model", "on")
    for number, handler in enumerate(handlers, 1):
        yield NativeHook(spec.file, event, matcher, handler, f"{spec.name}-{number}" if number > 1 else spec.name)


def _handlers(ctx: Context, target: Target, hooks: Hooks, spec: Spec, fields: Json) -> Iterator[Json]:
    kind = fields.get("type", "command")
    lead: Json = {"type": kind} if hooks.names_type or kind != "command" else {}
    rest: Json = {}
    prints_verdict = fields.pop("decision", None) == "stdout"
    if "timeout" in fields:
        rest[hooks.timeout[0]] = math.ceil(fields["timeout"] * hooks.timeout[1])
    for key, value in fields.items():
        if key in (*_TYPE_FIELDS[kind], *hooks.takes) or (key in spec.native(target.name) and key not in _READ_HERE):
            rest[key] = value
        elif key not in _READ_HERE:
            note_lost(ctx, target, spec, key, value)
    if kind != "command":
        yield lead | rest
        return
    for command in fields.get("command", ()):
        is_finished = isinstance(command, Finished)
        command = with_arguments(command, fields["args"]) if fields.get("args") else command.strip()
        windows = fields.get("commandWindows")
        windows = windows_command(ctx, target, hooks, windows) if windows and hooks.windows else windows
        environment: Json = {}
        on = portable_event(ctx, fields)
        if is_runtime_call(command):
            command, windows = runtime_call(ctx, target, hooks, command, on)
        elif not is_finished and not _is_powershell(fields):
            adapted = on if _needs_adapting(hooks, on, fields) or (prints_verdict and on in hooks.wire.adapts) else None
            command = user_command(ctx, target, hooks, command, adapted, prints_verdict)
            command, environment = _naming_target(ctx, target, hooks, spec, command)
        command = command if hooks.has_shell else f"sh -c {shlex.quote(command)}"
        if windows and not hooks.windows:
            note_lost(ctx, target, spec, "commandWindows", windows)
        native = {hooks.windows[0]: windows} if windows and hooks.windows else {}
        yield lead | {hooks.command_key: command} | native | environment | rest


def _is_powershell(fields: Json) -> bool:
    return fields.get("shell") == "powershell"


def _needs_adapting(hooks: Hooks, on: str | None, fields: Json) -> bool:
    """A hook written under the harness's own event name speaks its dialect already."""
    event = fields.get("event")
    return on in hooks.wire.adapts and (event in COMMON_EVENTS.values() or event not in hooks.events.values())


def _naming_target(ctx: Context, target: Target, hooks: Hooks, spec: Spec, command: str) -> tuple[str, Json]:
    """Tell the user's script which harness runs it."""
    if hooks.environment_field:
        return command, {hooks.environment_field: {TARGET_VARIABLE: target.name}}
    if hooks.environment and (path := ctx.path(target, hooks.environment.at)):
        ctx.entry(target, path, (*hooks.environment.address, TARGET_VARIABLE), target.name, "hooks", spec.file)
        return command, {}
    return f"export {TARGET_VARIABLE}={target.name}; {command}", {}


def _can_stand_down(hook: NativeHook, dialect: Hooks) -> bool:
    return dialect.command_key in hook.handler and not _is_powershell(hook.handler)


def _standing_down(hook: NativeHook, dialect: Hooks, runners: list[Target]) -> NativeHook:
    if not runners or not _can_stand_down(hook, dialect):
        return hook
    command = hook.handler[dialect.command_key]
    variables = "".join(f"${peer.hooks.running_variable}" for peer in runners if peer.hooks)
    return hook._replace(handler=hook.handler | {dialect.command_key: f'[ -z "{variables}" ] || exit 0; {command}'})
