"""Finds the handlers in a harness's hook files, and says each in the source's words."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.address import lookup
from agnostic_ai.importing.tree import Tree
from agnostic_ai.model.events import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.model.outputs import FILE, Output, is_entry
from agnostic_ai.model.target import Hooks, Json, Target
from agnostic_ai.native.hook_events import TOOL_EVENTS, portable_event
from agnostic_ai.native.hook_layout import MalformedHook, handler_in_slot, read_hook_file
from agnostic_ai.native.hook_shell import GIT_ROOT, run_flags, unwrap
from agnostic_ai.native.hook_words import ROOT_VARIABLE, TARGET_VARIABLE, from_word

STRUCTURED = (".json", ".jsonc", ".toml", ".yaml", ".yml")
_PAYLOAD = ("url", "headers", "allowedEnvVars", "server", "tool", "input", "prompt", "model")


class NativeHook(NamedTuple):
    path: str
    slot: str
    event: str
    matcher: str
    entry: Json

    @property
    def key(self) -> tuple[str, str]:
        return self.path, self.slot


def handlers(tree: Tree, target: Target) -> Iterator[NativeHook]:
    hooks = target.hooks
    path = hooks and tree.place(target, hooks.at, "hooks-file")
    if not hooks or not path:
        return
    if not path.endswith(STRUCTURED):
        if tree.is_generated(path):
            yield from _in_module(path, tree.text(path))
        return
    files = dict.fromkeys(tree.with_siblings(path), hooks)
    if hooks.fallback and not tree.read(path) and (other := tree.place(target, hooks.fallback.at)):
        files[other] = hooks._replace(address=hooks.fallback.address)
    _report_in_settings(tree, target, list(files))
    for file, layout in files.items():
        yield from _in_file(tree, file, layout)


def _report_in_settings(tree: Tree, target: Target, read: list[str]) -> None:
    path = target.settings and tree.place(target, target.settings.at)
    if path and path not in read:
        events = tree.data(path).get("hooks")
        if isinstance(events, Mapping) and any(found and isinstance(found, list) for found in events.values()):
            tree.leave(path, f"its hooks stay as they are: import reads those in {tree.label(read[0])}")


def written_handlers(outputs: list[Output]) -> list[NativeHook]:
    """The handlers among a render's outputs."""
    found: list[NativeHook] = []
    for output in outputs:
        if output.slot == FILE and output.mode is None:
            found += _in_module(output.path, output.value.decode())
        elif is_entry(output.slot) and (handler := handler_at(output.path, output.slot, output.value)):
            found.append(handler)
    return found


def handler_at(path: str, slot: str, value: Any) -> NativeHook | None:
    found = handler_in_slot(slot, value)
    return found and NativeHook(path, slot, found.event, found.matcher, found.value)


def _in_file(tree: Tree, path: str, hooks: Hooks) -> Iterator[NativeHook]:
    if hooks.address and isinstance(lookup(tree.data(path), hooks.address), list):
        if path not in tree.written:
            tree.leave(path, "its hooks stay as they are: import does not read this layout")
        return
    for found in read_hook_file(tree.data(path), hooks):
        if isinstance(found, MalformedHook):
            tree.leave(path, f"a `{found.event}` hook stays as it is: {found.reason}")
        else:
            yield NativeHook(path, found.slot, found.event, found.matcher, found.value)


def _in_module(path: str, text: str) -> Iterator[NativeHook]:
    """A generated plugin keeps its hooks in one JSON table."""
    if start := re.search(r'\[\s*\{\s*"event":', text):
        try:
            table = json.JSONDecoder().raw_decode(text, start.start())[0]
            yield from [NativeHook(path, FILE, row.pop("event"), row.pop("matcher"), row) for row in table]
        except (AttributeError, KeyError, TypeError, ValueError):
            return


def handler_fields(hooks: Hooks, handler: NativeHook) -> tuple[Json, Json]:
    """The fields that every harness can share, and those that are this one's alone."""
    own = {key: value for key, value in handler.entry.items() if key != "matcher"}
    fields = trigger_fields(hooks, handler.event, handler.matcher)
    if (kind := own.pop("type", "command")) != "command":
        fields["type"] = kind
    command = own.pop(hooks.command_key, None) or own.pop("command", None)
    if isinstance(command, str):
        fields = _stated_trigger(hooks, handler, command, fields) | _command_fields(hooks, command)
    if windows := _windows_command(hooks, str(command), own):
        fields["commandWindows"] = windows
    if seconds := _seconds(own.pop(hooks.timeout[0], None), hooks.timeout[1]):
        fields["timeout"] = seconds
    if isinstance(variables := own.get(hooks.environment_field), dict) and variables.keys() <= {TARGET_VARIABLE}:
        del own[hooks.environment_field]
    shared = (*_PAYLOAD, *hooks.takes, "args")
    return fields | {key: own.pop(key) for key in list(own) if key in shared}, own


def _stated_trigger(hooks: Hooks, handler: NativeHook, command: str, fields: Json) -> Json:
    """A call of `hook run` names its event, which the native one may not tell."""
    flags = run_flags(command)
    if "as" in flags:
        return {"event": flags["as"]}
    if "on" in fields and hooks.events.get(flags.get("event", "")) == handler.event:
        return fields | {"on": flags["event"]}
    return fields


def _command_fields(hooks: Hooks, command: str) -> Json:
    unwrapped = unwrap(command, hooks.has_shell)
    fields = {"command": _with_source_root(unwrapped.command, hooks)}
    if unwrapped.prints_verdict:
        fields["decision"] = "stdout"
    return fields


def _windows_command(hooks: Hooks, command: str, own: Json) -> str:
    """Take the user's command for Windows out of `own`, or out of the call of this program that holds it."""
    if hooks.windows:
        command = str(own.pop(hooks.windows[0], ""))
        if "agnostic-ai hook" not in command:
            return command
    return from_word(run_flags(command).get("powershell", ""))


def _with_source_root(command: str, hooks: Hooks) -> str:
    if hooks.root_variable:
        command = re.sub(rf"(\$\{{?){hooks.root_variable}\b", rf"\g<1>{ROOT_VARIABLE}", command)
    return re.sub(rf'{re.escape(GIT_ROOT)}(?=["/\s]|$)', f"${ROOT_VARIABLE}", command)


def _seconds(timeout: Any, units_a_second: int) -> float | None:
    if isinstance(timeout, str) and timeout.isdecimal():
        timeout = int(timeout)
    if not isinstance(timeout, int | float) or timeout <= 0:
        return None
    seconds = timeout / units_a_second
    if seconds.is_integer():
        return int(seconds)
    return seconds


def trigger_fields(hooks: Hooks, event: str, matcher: str) -> Json:
    on = portable_event(event, hooks.events)
    fields: Json = {"event": event}
    if on:
        fields = {"on": on}
    if matcher in ("", "*", ".*"):
        return fields
    if on is None or on not in TOOL_EVENTS:
        return fields | {"matcher": matcher}
    names = matcher.split("|")
    kinds = {name: _kind_of(hooks, name) for name in names}
    if all(kinds.values()):
        matched = list(dict.fromkeys(map(str, kinds.values())))
        whole = {name for kind in matched for name in hooks.tools.get(kind, "").split("|")}
        if whole - {""} <= set(names):
            return {"on": on, "match": matched}
    if hooks.tools != COMMON_TOOLS:
        names = [COMMON_TOOLS.get(kinds[name] or "", name) for name in names]
    return {"event": COMMON_EVENTS[on], "matcher": "|".join(dict.fromkeys(names))}


def _kind_of(hooks: Hooks, name: str) -> str | None:
    for kind, names in hooks.tools.items():
        lead, is_server, tail = names.partition("{}")
        if not is_server and kind != "mcp" and name in names.split("|"):
            return kind
        if is_server and (found := re.fullmatch(rf"{re.escape(lead)}([\w-]+){re.escape(tail)}", name)):
            return f"{kind}:{found[1]}"
    return None
