"""How a harness lays out its hook file: where a handler is written, and how it is found again."""

import json
import posixpath
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.address import Step, canonical, lookup
from agnostic_ai.model.target import HookList, Hooks, Json
from agnostic_ai.native.hook_events import in_snake_case, portable_event


class InstalledHook(NamedTuple):
    """One handler in a native file."""

    slot: str
    event: str
    matcher: str
    command: str  # A handler that runs no command has its address, tool or prompt here.
    value: Json


class MalformedHook(NamedTuple):
    event: str
    reason: str


def entry_for(hooks: Hooks, event: str, matcher: str, handler: Json) -> tuple[tuple[Step, ...], Json]:
    """The address of a handler in the file, and the value there."""
    key = _naming_key(hooks, handler) or "type"
    is_grouped = _is_grouped(hooks, event)
    address = _address(hooks.address, event, matcher, {key: handler.get(key)}, is_grouped)
    if matcher and not is_grouped:
        return address, handler | {"matcher": matcher}
    return address, handler


def is_bare(data: Mapping[str, Any], hooks: Hooks) -> bool:
    """Whether a file with this data has its events at the top, though sync would put them at `hooks.address`."""
    if not hooks.may_be_bare or hooks.address[0] in data:
        return False
    return any(event in data or in_snake_case(event) in data for event in hooks.events.values())


def bare_key(data: Mapping[str, Any], event: str) -> str:
    """The key of an event in a bare file. The harness refuses a file that has one event in both spellings."""
    if in_snake_case(event) in data:
        return in_snake_case(event)
    return event


def handler_in_slot(slot: str, value: Any) -> InstalledHook | None:
    """`entry_for` backwards. A key that the file needs beside its hooks gives None."""
    address = json.loads(slot)
    position = next((index for index, step in enumerate(address) if isinstance(step, dict)), 0)
    if not position or not isinstance(value, dict):
        return None
    names = [name for key, name in address[-1].items() if key != "matcher"]
    return InstalledHook(slot, address[position - 1], address[position].get("matcher") or "", str(names[-1]), value)


def handlers_in(data: Mapping[str, Any], hooks: Hooks) -> Iterator[InstalledHook]:
    """The handlers that the harness runs from a file with this data."""
    for found in read_hook_file(data, hooks):
        if isinstance(found, InstalledHook):
            yield found


def read_hook_file(data: Mapping[str, Any], hooks: Hooks) -> Iterator[InstalledHook | MalformedHook]:
    for base in _bases(data, hooks):
        events: Any = data
        if base:
            events = lookup(data, base)
        if hooks.listed:
            yield from _in_one_list(events, base, hooks.listed)
        elif isinstance(events, Mapping):
            for event, groups in events.items():
                yield from _in_event(hooks, base, event, groups)


def is_read_beside(own_file: str, path: str) -> bool:
    """A harness reads its file's `.jsonc` twin, and the whole folder of a file that bears our name."""
    folder, name = posixpath.split(own_file)
    if not name.startswith("agnostic-ai."):
        return own_file.endswith(".json") and path == f"{own_file}c"
    return posixpath.dirname(path) == folder and posixpath.splitext(path)[1] == posixpath.splitext(name)[1]


def groups_by_event(events: Any) -> list[tuple[str, str, Json]]:
    """The event, matcher and handler of each hook in Claude's layout. Any other shape gives none."""
    try:
        return [
            (event, group.get("matcher") or "", dict(handler))
            for event, groups in events.items()
            for group in groups
            for handler in group["hooks"]
        ]
    except (AttributeError, KeyError, TypeError, ValueError):
        return []


def _bases(data: Mapping[str, Any], hooks: Hooks) -> list[tuple[str, ...]]:
    if is_bare(data, hooks):
        return [()]
    if not hooks.named_sets:
        return [hooks.address]
    return [(name,) for name, events in data.items() if isinstance(events, dict) and events.get("enabled", True)]


def _in_event(hooks: Hooks, base: tuple[str, ...], event: str, groups: Any) -> Iterator[InstalledHook | MalformedHook]:
    mappings = _mappings(groups)
    # Some settings files keep a list of names, such as the disabled hooks, beside the events.
    is_event = portable_event(event, hooks.events) or (base and isinstance(groups, str | Mapping))
    if is_event and groups and groups != mappings:
        yield MalformedHook(event, "it is not an entry in a list")
    for group in mappings:
        matcher = group.get("matcher") or ""
        is_group = isinstance(group.get("hooks"), list)
        handlers = [group]
        if is_group:
            handlers = group["hooks"]
        for handler in handlers:
            key = _naming_key(hooks, handler)
            if not isinstance(matcher, str):
                yield MalformedHook(event, "its matcher is not a text")
            elif _is_grouped(hooks, event) and not is_group:
                yield MalformedHook(event, "it is not inside a group's `hooks` list")
            elif key is None:
                yield MalformedHook(event, f"it has no `{hooks.command_key}`")
            else:
                slot = canonical(_address(base, event, matcher, {key: handler[key]}, is_group))
                yield InstalledHook(slot, event, matcher, handler[key], handler)


def _in_one_list(items: Any, base: tuple[str, ...], keys: HookList) -> Iterator[InstalledHook]:
    for item in _mappings(items):
        command = lookup(item, keys.command)
        if isinstance(command, str):
            slot = canonical((*base, {key: item.get(key) for key in keys.identity}))
            yield InstalledHook(slot, str(item.get(keys.event)), str(item.get(keys.matcher) or ""), command, item)


def _address(base: tuple[str, ...], event: str, matcher: str, identity: Json, is_grouped: bool) -> tuple[Step, ...]:
    group: Json = {"matcher": matcher or None}
    if is_grouped:
        return (*base, event, group, "hooks", identity)
    return (*base, event, group | identity)


def _is_grouped(hooks: Hooks, event: str) -> bool:
    return hooks.grouped and event not in hooks.ungrouped_events


def _naming_key(hooks: Hooks, handler: Any) -> str | None:
    """The key whose value tells a handler from the others of its event and matcher."""
    if isinstance(handler, dict):
        for key in (hooks.command_key, "command", "url", "tool", "prompt"):
            if isinstance(handler.get(key), str):
                return key
    return None


def _mappings(value: Any) -> list[Json]:
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, dict)]
