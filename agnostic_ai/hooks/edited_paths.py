"""The files that a tool call edits, from any harness's payload."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import project_at
from agnostic_ai.hooks.event import Event, field, named_paths

_PATCH_LINE = r"(?m)^\*\*\* (Add|Update|Delete) File: (.+?)[ \t\r]*$(?:\n\*\*\* Move to: (.+?)[ \t\r]*$)?"
_EDIT_TOOL = r"(?i)(?<!todo)(edit|write|creat|replace|patch|insert|delete)"


def edited_paths(payload: dict[str, Any], target: str) -> list[dict[str, str]]:
    """Each change's `action` (add, update, delete or move), its `path`, and for a move where it is `from`."""
    here = Path.cwd()
    base = here / (payload["cwd"] if isinstance(payload.get("cwd"), str) else "")
    event = Event("after-tool", target, payload, _dialect(target), project_at(here), {}, base)

    def change(action: str, path: str) -> dict[str, str]:
        return {"action": action, "path": _from(here, base / os.path.expanduser(path))}

    # An event that is for edits alone names the file and no tool.
    arguments = event.tool_input or field(payload, "tool_info") or ({} if event.tool else payload)
    is_edit = event.tool_kind == "edit" or (not event.tool_kind and _is_edit(event))
    texts = [arguments[key] for key in ("command", "input", "patch", "patchText") if key in arguments]
    patch = next((text for text in map(str, texts) if "*** Begin Patch" in text), "")
    changes = []
    if patch and (is_edit or patch.lstrip().startswith("apply_patch")):
        for verb, path, moved_to in re.findall(_PATCH_LINE, patch):
            changes.append(change("delete" if moved_to else verb.lower(), path))
            if moved_to:
                changes.append(change("move", moved_to) | {"from": changes[-1]["path"]})
    elif is_edit:
        if event.tool and not named_paths(arguments) and set(arguments) <= {"input"}:
            raise ValueError(f"the arguments of `{event.tool}` name no file")
        action = "delete" if "delete" in event.tool.lower() else "update"
        changes = [change(action, path) for path in named_paths(arguments)]
    return changes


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


def _from(here: Path, path: Path) -> str:
    """Relative if it is beneath the folder that the hook runs in."""
    full = Path(os.path.abspath(path))
    return str(full.relative_to(here) if full.is_relative_to(here) else full)
