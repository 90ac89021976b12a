"""The payload that a user's hook gets, in the dialect that the hook was written for."""

from __future__ import annotations

import os
from typing import Any

from agnostic_ai.hooks.calls import Dialect, ToolCall, native_call
from agnostic_ai.hooks.event import Event
from agnostic_ai.model.events import COMMON_EVENTS

_COPIED = ("tool_response", "tool_use_id", "last_assistant_message", "source", "trigger", "reason")


def own_payload(event: Event) -> dict[str, Any]:
    """The harness's own payload, with those of Claude's fields added that it lacks."""
    common = _common_fields(event)
    if event.tool:
        common |= {"tool_name": event.tool, "tool_input": event.tool_input}
    return common | event.payload


def payloads_in(dialect: Dialect, event: Event) -> list[dict[str, Any]]:
    """One payload for each file or command of a tool call. Native fields stay unless the dialect has their names."""
    common = _common_fields(event) | {"hook_event_name": dialect["events"].get(event.name, COMMON_EVENTS[event.name])}
    if not event.tool:
        return [_spelled(dialect, event, common)]
    payloads = []
    for call in event.calls:
        name, arguments = native_call(dialect, _with_full_path(event, call))
        payload = _spelled(dialect, event, common | {"tool_name": name, "tool_input": arguments})
        if "as" in event.options:
            payload = _flat(arguments) | payload | {"hook_event_name": event.options["as"]}
        payloads.append(payload)
    return payloads


def _flat(arguments: dict[str, Any]) -> dict[str, Any]:
    """An event that is for one kind of tool has the input at the top, and lists the edits."""
    if "file_path" not in arguments:
        return arguments
    new = arguments.get("new_string", arguments.get("content", ""))
    return arguments | {"edits": [{"old_string": arguments.get("old_string", ""), "new_string": new}]}


def _common_fields(event: Event) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "hook_event_name": COMMON_EVENTS[event.name],
        "session_id": event.session,
        "transcript_path": event.transcript,
        "cwd": str(event.cwd),
    }
    if event.prompt or event.name == "prompt-submit":
        fields["prompt"] = event.prompt
    if event.name == "session-start":
        fields["source"] = "startup"
    if event.name == "stop":
        fields["stop_hook_active"] = bool(event.value("stop_hook_active"))
    return fields | {key: event.value(key) for key in _COPIED if event.value(key)}


def _with_full_path(event: Event, call: ToolCall) -> ToolCall:
    """Claude always gives an absolute `file_path`, and scripts rely on that."""
    path = call.input.get("file_path")
    if not isinstance(path, str) or not path:
        return call
    full = os.path.abspath(event.cwd / os.path.expanduser(path))
    return call._replace(input=call.input | {"file_path": full})


def _spelled(dialect: Dialect, event: Event, common: dict[str, Any]) -> dict[str, Any]:
    own: dict[str, Any] = {}
    for key, places in dialect.get("payload", {}).items():
        if key in common:
            _put(own, places.split("|")[0], common[key])
    return event.payload | common | own


def _put(payload: dict[str, Any], place: str, value: Any) -> None:
    key, _, rest = place.partition(".")
    if not rest:
        payload[key] = value
    elif rest == "0":
        payload[key] = [value]
    else:
        _put(payload.setdefault(key, {}), rest, value)
