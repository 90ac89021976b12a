"""The files that a tool call edits, from any harness's payload."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import project_at
from agnostic_ai.formats.patches import Section, is_patch_command
from agnostic_ai.hooks.event import Event, field, named_paths, patch_in

_EDIT_TOOL = r"(?i)(?<!todo)(edit|write|creat|replace|patch|insert|delete)"


def edited_paths(payload: dict[str, Any], target: str) -> list[dict[str, str]]:
    """Each change's `action` (add, update, delete or move), its `path`, and for a move where it is `from`."""
    here = cwd = Path.cwd()
    if isinstance(payload.get("cwd"), str):
        cwd = here / payload["cwd"]
    event = Event("after-tool", target, payload, _dialect(target), project_at(here), {}, cwd)
    # An event that is for edits alone names the file and no tool.
    arguments = event.tool_input or field(payload, "tool_info") or {}
    if not arguments and not event.tool:
        arguments = payload
    is_edit = event.tool_kind == "edit" or (not event.tool_kind and _is_edit(event))
    patch = patch_in(arguments)
    if patch and (is_edit or is_patch_command(str(arguments.get("command")))):
        return _patch_changes(event, patch)
    if is_edit:
        return _tool_changes(event, arguments)
    return []


def _patch_changes(event: Event, patch: list[Section]) -> list[dict[str, str]]:
    changes = []
    for section in patch:
        path = _shown(event, section.path)
        if section.moved_to:
            changes.append({"action": "delete", "path": path})
            changes.append({"action": "move", "path": _shown(event, section.moved_to), "from": path})
        else:
            changes.append({"action": section.verb.lower(), "path": path})
    return changes


def _tool_changes(event: Event, arguments: dict[str, Any]) -> list[dict[str, str]]:
    paths = event.named_paths or named_paths(arguments)
    if event.tool and not paths and set(arguments) <= {"input"}:
        raise ValueError(f"the arguments of `{event.tool}` name no file")
    action = "update"
    if "delete" in event.tool.lower():
        action = "delete"
    return [{"action": action, "path": path} for path in dict.fromkeys(_shown(event, path) for path in paths)]


def _is_edit(event: Event) -> bool:
    name = event.tool or field(event.payload, "hook_event_name", "agent_action_name") or "edit"
    return bool(re.search(_EDIT_TOOL, str(name)))


def _dialect(target: str) -> dict[str, Any]:
    """Without a target, tools are told by their names alone."""
    if not target:
        return {"tools": {}, "tool_kinds": {}}
    from agnostic_ai.settings.cache_builder import dialect_of

    try:
        return dialect_of(target)
    except InputError as unknown:
        raise ValueError(str(unknown)) from None


def _shown(event: Event, path: str) -> str:
    """A path is relative if it is beneath the folder that the hook runs in."""
    full = Path(os.path.abspath(event.cwd / os.path.expanduser(path)))
    if full.is_relative_to(Path.cwd()):
        return full.relative_to(Path.cwd()).as_posix()
    return full.as_posix()
