"""Files that the agent must not change: protected ones, and what sync generates."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.base.state_files import read_state
from agnostic_ai.base.workspace import Workspace, home_workspace
from agnostic_ai.guards.command import Command
from agnostic_ai.guards.effects import DELETE_TREE, MOVE
from agnostic_ai.guards.refusal import Refusal
from agnostic_ai.hooks.event import Event


def edit_refusals(event: Event, command: Command, path: Path, kind: str) -> Iterator[Refusal]:
    workspace, real = event.workspace, Path(os.path.realpath(path))
    takes_content = kind in (DELETE_TREE, MOVE)
    if reason := protection(event, path, takes_content):
        yield Refusal("protected", reason)
    for owner in (workspace, home_workspace()):
        for name in dict.fromkeys(_recorded_name(owner, place) for place in (path, real)):
            if _is_recorded(owner, name):
                from agnostic_ai.guards.files.generated import generated_reason

                if reason := generated_reason(event, command, owner, name, kind):
                    yield Refusal("generated", reason)
    if takes_content and _is_harness_folder(workspace, name := _recorded_name(workspace, path)):
        way_on = "Change `targets` or the specs and run `agnostic-ai sync`, or ask the user to run it."
        yield Refusal("generated", f"{name}/ holds files that agnostic-ai generates. {way_on}", asks=True)


def protection(event: Event, path: Path, takes_content: bool = False) -> str:
    """Why a settings spec's `protected` forbids the edit; empty if none does."""
    root = event.workspace.root
    for rule in event.cache.get("protected", ()):
        hits = _protected_names(rule["paths"], root, path, takes_content)
        if hits and event.target not in rule["skips"]:
            if rule.get("decision") == "deny":
                way_on = "Leave it as it is."
            else:
                way_on = "Ask the user to make this change."
            return " ".join(filter(None, [f"{hits[0]} is protected by {rule['spec']}.", rule.get("reason"), way_on]))
    return ""


def _protected_names(globs: list[str], root: Path, path: Path, takes_content: bool) -> list[str]:
    from agnostic_ai.model.globs import covers

    places = (path, Path(os.path.realpath(path)))
    names = [place.relative_to(root).as_posix() for place in places if place.is_relative_to(root)]
    hits = [name for glob in globs for name in names if covers(glob, name)]
    if takes_content and os.path.isdir(path):
        inner = [glob.removeprefix("./").strip("/") for glob in globs]
        hits += [glob for glob in inner for name in names if glob.startswith(f"{name}/")]
    return hits


def _recorded_name(owner: Workspace, path: Path) -> str:
    is_relative = not owner.is_global and path.is_relative_to(owner.root)
    return (path.relative_to(owner.root) if is_relative else path).as_posix()


def _lock_bytes(owner: Workspace) -> bytes:
    return read_state(owner, owner.source / "sync.lock") or b""


def _is_harness_folder(project: Workspace, name: str) -> bool:
    """Any other folder may go, though it holds a generated instruction file."""
    if not name.startswith(".") or not os.path.isdir(project.root / name):
        return False
    return os.fsencode(f"\n{name}/") in _lock_bytes(project)


def _is_recorded(owner: Workspace, name: str) -> bool:
    """A search of the bytes, so that an edit to any other file does not pay for parsing the records."""
    in_lock = os.fsencode(f"\n{name}\t") in _lock_bytes(owner)
    return in_lock or f"[{json.dumps(name)},".encode() in (read_state(owner, owner.state / "ledger.json") or b"")
