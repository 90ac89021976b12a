"""Finds the handlers in a harness's hook file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.address import canonical, lookup
from agnostic_ai.model.target import Hooks


class InstalledHook(NamedTuple):
    """A command hook in a native file."""

    slot: str
    event: str
    matcher: str
    command: str
    value: Mapping[str, Any]


def handlers_in(data: Mapping[str, Any], hooks: Hooks) -> Iterator[InstalledHook]:
    events = lookup(data, hooks.address) if hooks.address else data
    for event, groups in events.items() if isinstance(events, dict) else ():
        for group in _mappings(groups):
            matcher = {"matcher": group.get("matcher") or None}
            for value in _mappings(group.get("hooks")) if hooks.grouped else [group]:
                if isinstance(command := value.get(hooks.command_key), str):
                    identity = {hooks.command_key: command}
                    steps = (matcher, "hooks", identity) if hooks.grouped else (matcher | identity,)
                    slot = canonical((*hooks.address, event, *steps))
                    yield InstalledHook(slot, event, str(group.get("matcher") or ""), command, value)


def _mappings(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
