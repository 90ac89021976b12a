"""One hook spec as the handlers of one target."""

from __future__ import annotations

import math

from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import WARNING
from agnostic_ai.model.spec import Spec
from agnostic_ai.model.target import Hooks, Json, Target
from agnostic_ai.model.values import NativeHook
from agnostic_ai.native.hook_events import TOOL_EVENTS
from agnostic_ai.native.hook_shell import Wrapping, inner_script, run_call, wrap
from agnostic_ai.native.hook_windows import shares_line
from agnostic_ai.native.hook_words import TARGET_VARIABLE, as_word
from agnostic_ai.render.fields import note_lost
from agnostic_ai.render.hooks.commands import (
    Finished,
    for_every_system,
    is_runtime_call,
    kept_command,
    posix_field,
    runtime_call,
    user_command,
    windows_command,
    with_arguments,
)
from agnostic_ai.render.hooks.dialects import (
    NARROW_EVENT,
    dialect_of,
    narrow_event,
    needs_translation,
    note_native_names,
)
from agnostic_ai.render.hooks.events import Inexpressible, alternatives, event_of, trigger
from agnostic_ai.render.hooks.scripts import copy_kept_scripts, with_own_scripts
from agnostic_ai.source.checks import SCRIPT_REFERENCE

_TYPE_FIELDS = {
    "command": (),
    "http": ("url", "headers", "allowedEnvVars"),
    "mcp_tool": ("server", "tool", "input"),
    "prompt": ("prompt", "model"),
}
_TRIGGER = ("on", "match", "event", "matcher")
_READ_HERE = (*_TRIGGER, NARROW_EVENT, "type", "dialect", "command", "commandWindows", "args", "timeout", "loads")
_TEXT_EVENTS = {"session-start": "start", "prompt-submit": "prompt"}


def translate(ctx: Context, target: Target, spec: Spec, is_kept: bool) -> list[NativeHook]:
    """A hook that `is_kept` was written for this target, so it gets no shell text around it."""
    fields = _fields_for(target, spec)
    if widened := narrow_event(ctx, target, fields):
        del fields["event"]
        fields |= widened
    try:
        hooks = _hooks_for(ctx, target, fields)
        event, matcher = trigger(ctx, target, hooks, spec, fields)
        handlers = _Handlers(ctx, target, hooks, spec, fields, is_kept).build(matcher)
    except Inexpressible as why:
        ctx.unsupported(target, spec, str(why))
        if event_of(ctx, fields) == "before-tool":
            ctx.note(target, spec, "this hook cannot block anything here", "on", WARNING)
        return []
    _note_limits(ctx, target, hooks, spec, event_of(ctx, fields) or "", matcher)
    names = [spec.name, *(f"{spec.name}-{number}" for number in range(2, len(handlers) + 1))]
    matchers = [matcher]
    if event in hooks.plain_matchers and not is_kept and "matcher" not in spec.native(target.name):
        matchers = alternatives(matcher) or matchers
    named = list(zip(handlers, names, strict=False))
    return [NativeHook(spec.file, event, one, handler, name) for one in matchers for handler, name in named]


def is_powershell(fields: Json) -> bool:
    return fields.get("shell") == "powershell"


def _note_limits(ctx: Context, target: Target, hooks: Hooks, spec: Spec, on: str, matcher: str) -> None:
    if matcher and not hooks.tools and on in TOOL_EVENTS:
        ctx.note(target, spec, f"its tool names are not known, so `{matcher}` is written as given", "matcher")
    if on == "before-tool" and not hooks.wire.known:
        message = "its payloads and replies are not documented, so this hook may not block there"
        ctx.note(target, spec, message, "on", WARNING)
    if on == "before-tool" and hooks.gap:
        ctx.note(target, spec, f"this hook blocks nothing {hooks.gap}", "on", WARNING)
    if on in _TEXT_EVENTS and hooks.wire.known and on not in hooks.wire.context_events:
        message = f"it takes no text from a {_TEXT_EVENTS[on]} hook, so the output does not reach the model"
        ctx.note(target, spec, message, "on")
    if on in hooks.caveats:
        ctx.note(target, spec, hooks.caveats[on], "event")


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


def _hooks_for(ctx: Context, target: Target, fields: Json) -> Hooks:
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
        self.dialect = dialect_of(ctx, target, fields)

    def build(self, matcher: str) -> list[Json]:
        kind = self.fields.get("type", "command")
        lead: Json = {}
        if self.hooks.names_type or kind != "command" or (self.is_kept and "type" in self.native):
            lead["type"] = kind
        options = self.options(kind)
        if kind != "command":
            return [lead | options]
        return [lead | self.command_fields(command, matcher) | options for command in self.fields.get("command", ())]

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

    def command_fields(self, command: str, matcher: str) -> Json:
        if self.is_kept and not self.needs_sync(command):
            return self.kept_fields(command)
        is_finished = isinstance(command, Finished) or is_powershell(self.fields)
        command = self.command_line(command).strip()
        if is_runtime_call(command):
            command, call = runtime_call(self.ctx, self.target, self.hooks, command, self.on)
            return for_every_system(self.hooks, command, call)
        if is_finished:
            return posix_field(self.hooks, command) | self.windows_fields(self.own_windows_command())
        if self.runs_as_imported():
            command, _ = with_own_scripts(self.ctx, self.target, self.hooks, command)
            command = kept_command(self.ctx, self.hooks, command)
            return posix_field(self.hooks, command) | self.windows_fields(self.own_windows_command())
        return self.wrapped(command, matcher) | self.environment()

    def runs_as_imported(self) -> bool:
        """Shell text around the command would break it on Windows, and these harnesses start hooks at the root."""
        is_own = self.fields.get("dialect") == self.target.name and not self.prints_verdict
        return is_own and shares_line(self.hooks.windows_shell) and not self.hooks.environment

    def own_windows_command(self) -> str:
        if command := self.fields.get("commandWindows"):
            return windows_command(self.ctx, self.target, self.hooks, command)
        return ""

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
        if self.ctx.is_global:
            copy_kept_scripts(self.ctx, self.target, self.hooks, command)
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

    def wrapped(self, command: str, matcher: str) -> Json:
        ctx, target, hooks = self.ctx, self.target, self.hooks
        wrapping = Wrapping(target.name, prints_verdict=self.prints_verdict, dialect=self.dialect)
        if needs_translation(target, self.dialect, self.on, self.prints_verdict):
            wrapping = wrapping._replace(adapted_event=self.on, narrow_event=self.fields.get(NARROW_EVENT, ""))
            note_native_names(ctx, target, self.spec, self.dialect, command)
        if hooks.wire.ignores_matchers and self.on in TOOL_EVENTS and matcher not in ("*", ".*"):
            wrapping = wrapping._replace(matcher=matcher)
        if not hooks.environment_field and not self.settings_file():
            wrapping = wrapping._replace(exports_target=True)
        has_unseen_scripts = "places" in self.spec.fields and "/" in command
        command, wrapping = user_command(ctx, target, hooks, command, wrapping, has_unseen_scripts)
        if self.on and self.calls_program_on_windows(wrapping):
            call = self.windows_call(command, wrapping, self.on)
            return for_every_system(self.hooks, wrap(command, wrapping), call, self.own_windows_command())
        return posix_field(self.hooks, wrap(command, wrapping)) | self.windows_fields(self.own_windows_command())

    def calls_program_on_windows(self, wrapping: Wrapping) -> bool:
        """`hook run` finds a POSIX shell there. A command that was written for Windows needs it only to translate."""
        hooks = self.hooks
        if hooks.windows_shell == "cmd":
            return hooks.wire.known
        if not hooks.windows:
            return bool(wrapping.adapted_event) and shares_line(hooks.windows_shell)
        if "commandWindows" in self.fields:
            return bool(wrapping.adapted_event) and hooks.windows[1] != "cmd"
        return hooks.wire.known and self.dialect != self.target.name

    def windows_call(self, command: str, wrapping: Wrapping, on: str) -> str:
        call = run_call(wrapping, on)
        if wrapping.starts_at_root:
            call += " --from root"
        if own := self.own_windows_command():
            return f"{call} --powershell {as_word(own)}"
        return f"{call} --sh {as_word(inner_script(command, wrapping._replace(exported_root='')))}"

    def settings_file(self) -> str | None:
        return self.hooks.environment and self.ctx.path(self.target, self.hooks.environment.at)

    def environment(self) -> Json:
        """The handler's fields that tell the user's script which harness runs it."""
        hooks, name = self.hooks, self.target.name
        if hooks.environment_field:
            return {hooks.environment_field: {TARGET_VARIABLE: name}}
        if hooks.environment and (file := self.settings_file()):
            address = (*hooks.environment.address, TARGET_VARIABLE)
            self.ctx.entry(self.target, file, address, name, "hooks", self.spec.file)
        return {}
