"""One hook spec as the handlers of one target."""

from __future__ import annotations

import math

from agnostic_ai.model.context import Context
from agnostic_ai.model.events import COMMON_EVENTS
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Hooks, Json, Target
from agnostic_ai.model.values import NativeHook
from agnostic_ai.native.hook_events import TOOL_EVENTS
from agnostic_ai.native.hook_shell import TARGET_VARIABLE, Wrapping, in_shell
from agnostic_ai.render.fields import note_lost
from agnostic_ai.render.hooks.commands import (
    Finished,
    is_runtime_call,
    kept_command,
    runtime_call,
    user_command,
    windows_command,
    with_arguments,
)
from agnostic_ai.render.hooks.events import Inexpressible, event_of, trigger
from agnostic_ai.source.checks import SCRIPT_REFERENCE

_TYPE_FIELDS = {
    "command": (),
    "http": ("url", "headers", "allowedEnvVars"),
    "mcp_tool": ("server", "tool", "input"),
    "prompt": ("prompt", "model"),
}
_READ_HERE = ("on", "match", "event", "matcher", "type", "command", "commandWindows", "args", "timeout", "loads")


def translate(ctx: Context, target: Target, spec: Spec, is_kept: bool) -> list[NativeHook]:
    """A hook that `is_kept` was written for this target, so it gets no shell text around it."""
    fields = _fields_for(target, spec)
    try:
        hooks = _dialect_for(ctx, target, fields)
        event, matcher = trigger(ctx, target, hooks, spec, fields)
        handlers = _Handlers(ctx, target, hooks, spec, fields, is_kept).build()
    except Inexpressible as why:
        ctx.unsupported(target, spec, str(why))
        if event_of(ctx, fields) == "before-tool":
            ctx.note(target, spec, "this hook cannot block anything here", "on", WARNING)
        return []
    on = event_of(ctx, fields)
    if matcher and not hooks.tools and on in TOOL_EVENTS:
        ctx.note(target, spec, f"its tool names are not known, so `{matcher}` is written as given", "matcher")
    if on == "prompt-submit" and hooks.wire.known and on not in hooks.wire.context_events:
        ctx.note(target, spec, "it takes no text from a prompt hook, so the output does not reach the model", "on")
    names = [spec.name, *(f"{spec.name}-{number}" for number in range(2, len(handlers) + 1))]
    return [NativeHook(spec.file, event, matcher, each, name) for each, name in zip(handlers, names, strict=False)]


def is_powershell(fields: Json) -> bool:
    return fields.get("shell") == "powershell"


def _fields_for(target: Target, spec: Spec) -> Json:
    """A trigger in the target's own block replaces the shared trigger in its other spelling too."""
    fields, native = spec.fields_for(target.name), spec.native(target.name)
    if "event" in native:
        fields.pop("on", None)
    elif "on" in native:
        fields.pop("event", None)
    if "event" in native or "matcher" in native:
        fields.pop("match", None)
    return fields


def _dialect_for(ctx: Context, target: Target, fields: Json) -> Hooks:
    hooks = target.hooks
    if not hooks or not ctx.path(target, hooks.at, "hooks-file"):
        raise Inexpressible(ctx.user_level_hint(target, hooks and hooks.at, "hooks"))
    if not fields.keys() & {"on", "event"}:
        raise Inexpressible("it names no event for this target")
    if fields.get("type", "command") not in hooks.types:
        raise Inexpressible(f"{target.title} has no `{fields['type']}` hooks")
    if is_powershell(fields) and "shell" not in hooks.takes:
        raise Inexpressible(f"{target.title} would run it in a POSIX shell")
    return hooks


class _Handlers:
    def __init__(self, ctx: Context, target: Target, hooks: Hooks, spec: Spec, fields: Json, is_kept: bool) -> None:
        self.ctx = ctx
        self.target = target
        self.hooks = hooks
        self.spec = spec
        self.fields = fields
        self.is_kept = is_kept
        self.native = spec.native(target.name)
        self.on = event_of(ctx, fields)
        self.prints_verdict = fields.pop("decision", None) == "stdout"

    def build(self) -> list[Json]:
        kind = self.fields.get("type", "command")
        lead: Json = {}
        if self.hooks.names_type or kind != "command" or (self.is_kept and "type" in self.native):
            lead["type"] = kind
        options = self.options(kind)
        if kind != "command":
            return [lead | options]
        return [lead | self.command_fields(command) | options for command in self.fields.get("command", ())]

    def options(self, kind: str) -> Json:
        options: Json = {}
        if "timeout" in self.fields:
            key, units_a_second = self.hooks.timeout
            options[key] = math.ceil(self.fields["timeout"] * units_a_second)
        for key, value in self.fields.items():
            if key in (*_TYPE_FIELDS[kind], *self.hooks.takes) or (key in self.native and key not in _READ_HERE):
                options[key] = value
            elif key not in _READ_HERE:
                note_lost(self.ctx, self.target, self.spec, key, value)
        return options

    def command_fields(self, command: str) -> Json:
        if self.is_kept and not self.needs_sync(command):
            return self.kept_fields(command)
        ctx, target, hooks = self.ctx, self.target, self.hooks
        is_finished = isinstance(command, Finished) or is_powershell(self.fields)
        command = self.command_line(command).strip()
        windows = self.fields.get("commandWindows")
        if windows and hooks.windows:
            windows = windows_command(ctx, target, hooks, windows)
        environment: Json = {}
        if is_runtime_call(command):
            command, windows = runtime_call(ctx, target, hooks, command, self.on)
        elif not is_finished:
            command, environment = self.wrapped(command)
        if not hooks.has_shell:
            command = in_shell(command)
        return {hooks.command_key: command} | self.windows_fields(windows) | environment

    def needs_sync(self, command: str) -> bool:
        """Whether the spec has gained something that no harness runs as it is written."""
        return self.prints_verdict or is_runtime_call(command) or bool(SCRIPT_REFERENCE.search(command))

    def kept_fields(self, command: str) -> Json:
        fields = self.windows_fields(self.fields.get("commandWindows"))
        if self.native.get("args"):
            fields["args"] = self.native["args"]
        else:
            command = self.command_line(command)
        if "command" not in self.native:
            command = kept_command(self.ctx, self.hooks, command)
        return {self.hooks.command_key: command} | fields

    def command_line(self, command: str) -> str:
        if self.fields.get("args"):
            return with_arguments(command, self.fields["args"])
        return command

    def windows_fields(self, command: str | None) -> Json:
        if command and self.hooks.windows:
            return {self.hooks.windows[0]: command}
        if command:
            note_lost(self.ctx, self.target, self.spec, "commandWindows", command)
        return {}

    def wrapped(self, command: str) -> tuple[str, Json]:
        """The command, and the handler's fields that tell the user's script which harness runs it."""
        ctx, target, hooks = self.ctx, self.target, self.hooks
        wrapping = Wrapping(target.name, prints_verdict=self.prints_verdict, adapted_event=self.adapted_event())
        settings_file = hooks.environment and ctx.path(target, hooks.environment.at)
        if not hooks.environment_field and not settings_file:
            wrapping = wrapping._replace(exports_target=True)
        has_unseen_scripts = "places" in self.spec.fields and "/" in command
        command = user_command(ctx, target, hooks, command, wrapping, has_unseen_scripts)
        if hooks.environment_field:
            return command, {hooks.environment_field: {TARGET_VARIABLE: target.name}}
        if hooks.environment and settings_file:
            address = (*hooks.environment.address, TARGET_VARIABLE)
            ctx.entry(target, settings_file, address, target.name, "hooks", self.spec.file)
        return command, {}

    def adapted_event(self) -> str | None:
        """A hook that is written under the harness's own event name speaks its dialect already."""
        if self.on not in self.hooks.wire.adapts:
            return None
        event = self.fields.get("event")
        speaks_dialect = event in self.hooks.events.values() and event not in COMMON_EVENTS.values()
        if speaks_dialect and not self.prints_verdict:
            return None
        return self.on
