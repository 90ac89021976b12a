"""Finds the handlers in a harness's hook files, and says each in the source's words."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.address import Step, canonical, lookup
from agnostic_ai.importing.kinds.shell_commands import unwrapped
from agnostic_ai.importing.tree import Tree
from agnostic_ai.model.events import COMMON_EVENTS, COMMON_TOOLS
from agnostic_ai.model.outputs import FILE, Output, is_entry
from agnostic_ai.model.target import Hooks, Json, Target
from agnostic_ai.render.hooks.entries import TARGET_VARIABLE

STRUCTURED = (".json", ".jsonc", ".toml", ".yaml", ".yml")
_PAYLOAD = ("url", "headers", "allowedEnvVars", "server", "tool", "input", "prompt", "model")


class Handler(NamedTuple):
    path: str
    slot: str
    event: str
    matcher: str
    entry: Json


def handlers(tree: Tree, target: Target) -> Iterator[Handler]:
    hooks = target.hooks
    path = hooks and tree.place(target, hooks.at, "hooks-file")
    if not hooks or not path:
        return
    if not path.endswith(STRUCTURED):
        yield from _in_module(path, tree.text(path)) if tree.is_generated(path) else ()
        return
    files = [(file, hooks.address) for file in tree.with_siblings(path)]
    if hooks.address == ("agnostic-ai",):  # the file holds named sets of hooks, and that is ours
        sets = tree.data(path).items()
        files = [(path, (name,)) for name, found in sets if isinstance(found, dict) and found.get("enabled", True)]
    if hooks.fallback and not tree.read(path) and (other := tree.place(target, hooks.fallback.at)):
        files.append((other, hooks.fallback.address))
    _report_in_settings(tree, target, [path, *(file for file, _ in files)])
    for file, address in files:
        if address and isinstance(lookup(tree.data(file), address), list) and file not in tree.written:
            tree.leave(file, "its hooks stay as they are: import does not read this layout")
        yield from _in_entries(tree, file, address, hooks)


def _report_in_settings(tree: Tree, target: Target, read: list[str]) -> None:
    path = target.settings and tree.place(target, target.settings.at)
    if path and path not in read:
        events = tree.data(path).get("hooks")
        if isinstance(events, Mapping) and any(found and isinstance(found, list) for found in events.values()):
            tree.leave(path, f"its hooks stay as they are: import reads those in {tree.label(read[0])}")


def written_handlers(outputs: list[Output]) -> list[Handler]:
    """The handlers among a render's outputs."""
    found: list[Handler] = []
    for output in outputs:
        if output.slot == FILE and output.mode is None:
            found += _in_module(output.path, output.value.decode())
        elif is_entry(output.slot) and (handler := handler_at(output.path, output.slot, output.value)):
            found.append(handler)
    return found


def handler_at(path: str, slot: str, value: Any) -> Handler | None:
    address = json.loads(slot)
    position = next((index for index, step in enumerate(address) if isinstance(step, dict)), 0)
    if not position or not isinstance(value, dict):
        return None
    return Handler(path, slot, address[position - 1], address[position].get("matcher") or "", value)


def _in_entries(tree: Tree, path: str, base: tuple[str, ...], hooks: Hooks) -> Iterator[Handler]:
    events = lookup(tree.data(path), base) if base else tree.data(path)
    for event, groups in events.items() if isinstance(events, Mapping) else ():
        is_listed = isinstance(groups, list) and all(isinstance(group, dict) for group in groups)
        is_event = portable_event(hooks, event) or (base and isinstance(groups, str | Mapping))
        if groups and is_event and not is_listed:
            tree.leave(path, f"a `{event}` hook stays as it is: it is not an entry in a list")
        # Some settings files keep a list of names, such as the disabled hooks, beside the events.
        for group in (group for group in groups if isinstance(group, dict)) if isinstance(groups, list) else ():
            is_group = isinstance(group.get("hooks"), list)
            needs_group = hooks.grouped and event not in hooks.ungrouped_events
            matcher: Json = {"matcher": group.get("matcher") or None}
            for entry in group["hooks"] if is_group else [group]:
                keys = (hooks.command_key, "command", "url", "tool", "prompt")
                key = next((key for key in keys if isinstance(entry, dict) and isinstance(entry.get(key), str)), None)
                if not isinstance(matcher["matcher"], str | None):
                    tree.leave(path, f"a `{event}` hook stays as it is: its matcher is not a text")
                elif needs_group and not is_group:
                    tree.leave(path, f"a `{event}` hook stays as it is: it is not inside a group's `hooks` list")
                elif not key:
                    tree.leave(path, f"a `{event}` hook stays as it is: it has no `{hooks.command_key}`")
                else:
                    picked = {key: entry[key]}
                    steps: tuple[Step, ...] = (matcher, "hooks", picked) if is_group else (matcher | picked,)
                    yield Handler(path, canonical((*base, event, *steps)), event, matcher["matcher"] or "", entry)


def _in_module(path: str, text: str) -> Iterator[Handler]:
    """A generated plugin keeps its hooks in one JSON table."""
    if start := re.search(r'\[\s*\{\s*"event":', text):
        try:
            table = json.JSONDecoder().raw_decode(text, start.start())[0]
            yield from [Handler(path, FILE, row.pop("event"), row.pop("matcher"), row) for row in table]
        except (AttributeError, KeyError, TypeError, ValueError):
            return


def portable_event(hooks: Hooks, event: str) -> str | None:
    return next((on for events in (hooks.events, COMMON_EVENTS) for on, name in events.items() if name == event), None)


def handler_fields(hooks: Hooks, handler: Handler) -> tuple[Json, Json]:
    """The fields that every harness can share, and those that are this one's alone."""
    rest = {key: value for key, value in handler.entry.items() if key != "matcher"}
    fields = trigger_fields(hooks, handler.event, handler.matcher)
    if (kind := rest.pop("type", "command")) != "command":
        fields["type"] = kind
    command = rest.pop(hooks.command_key, None) or rest.pop("command", None)
    if isinstance(command, str):
        fields["command"] = unwrapped(command, hooks)
    if hooks.windows and (windows := rest.pop(hooks.windows[0], None)) and "agnostic-ai hook" not in str(windows):
        fields["commandWindows"] = windows
    timeout = rest.pop(hooks.timeout[0], None)
    timeout = int(timeout) if isinstance(timeout, str) and timeout.isdecimal() else timeout
    if isinstance(timeout, int | float) and timeout > 0:
        seconds = timeout / hooks.timeout[1]
        fields["timeout"] = int(seconds) if seconds.is_integer() else seconds
    if isinstance(variables := rest.get(hooks.environment_field), dict) and variables.keys() <= {TARGET_VARIABLE}:
        del rest[hooks.environment_field]
    shared = (*_PAYLOAD, *hooks.takes, "args")
    return fields | {key: rest.pop(key) for key in list(rest) if key in shared}, rest


def trigger_fields(hooks: Hooks, event: str, matcher: str) -> Json:
    on, matcher = portable_event(hooks, event), "" if matcher in ("*", ".*") else matcher
    if on is None or on not in ("before-tool", "after-tool") or not matcher:
        return ({"on": on} if on else {"event": event}) | ({"matcher": matcher} if matcher else {})
    parts = matcher.split("|")
    kinds = {part: _kind_of(hooks, part) for part in parts}
    if all(kinds.values()):
        matched = list(dict.fromkeys(map(str, kinds.values())))
        whole = {name for kind in matched for name in hooks.tools.get(kind, "").split("|")}
        if whole - {""} <= set(parts):
            return {"on": on, "match": matched}
    common = [part if hooks.tools == COMMON_TOOLS else COMMON_TOOLS.get(kinds[part] or "", part) for part in parts]
    return {"event": COMMON_EVENTS[on], "matcher": "|".join(dict.fromkeys(common))}


def _kind_of(hooks: Hooks, name: str) -> str | None:
    for kind, names in hooks.tools.items():
        lead, is_server, tail = names.partition("{}")
        if not is_server and name in names.split("|"):
            return kind
        if is_server and (found := re.fullmatch(rf"{re.escape(lead)}([\w-]+){re.escape(tail)}", name)):
            return f"{kind}:{found[1]}"
    return None
