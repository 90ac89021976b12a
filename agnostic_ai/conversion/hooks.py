"""One handler of a harness's hook file, as the fields and the name of a spec."""

from __future__ import annotations

import posixpath
import re
from typing import Any, NamedTuple

from agnostic_ai.conversion.item import slug
from agnostic_ai.model.events import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.model.target import Hooks, Json
from agnostic_ai.native.hook_events import TOOL_EVENTS, portable_event
from agnostic_ai.native.hook_shell import GIT_ROOT, run_flags, unwrap
from agnostic_ai.native.hook_words import ROOT_VARIABLE, TARGET_VARIABLE, from_word

_PAYLOAD = ("url", "headers", "allowedEnvVars", "server", "tool", "input", "prompt", "model")


class FoundHook(NamedTuple):
    path: str
    slot: str
    event: str
    matcher: str
    entry: Json

    @property
    def key(self) -> tuple[str, str]:
        return self.path, self.slot


def hook_name(fields: Json) -> str:
    words = [word for word in str(fields.get("command", "")).split() if re.search(r"\w", word)]
    what = " ".join(words[:2]) or fields.get("type", "")
    if scripts := [word for word in words if re.search(r"/[\w-]+\.\w+\W*$", word)]:
        what = posixpath.basename(scripts[0]).partition(".")[0]
    event = fields.get("on") or re.sub("(?=[A-Z])", " ", fields["event"])
    return slug(f"{event} {what}")[:60].rstrip("-")


def handler_fields(hooks: Hooks, handler: FoundHook) -> tuple[Json, Json]:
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


def _stated_trigger(hooks: Hooks, handler: FoundHook, command: str, fields: Json) -> Json:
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
