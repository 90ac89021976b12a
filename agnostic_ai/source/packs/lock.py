"""`agnostic.packs.lock`: which packs the project uses, and at exactly which content."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings, bad_input
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.workspace import Workspace, enters_git
from agnostic_ai.formats.yaml.reader import parse_yaml
from agnostic_ai.model.globs import is_inner_path
from agnostic_ai.source.reader import SourceReader

PACKS_LOCK = "agnostic.packs.lock"
VERSION = 2  # A lock whose packs need none of the newer keys is still written as version 1.
# A pack has our own layout, is one plugin, or is one or more skills.
OWN, PLUGIN, SKILLS = "", "plugin", "skills"


class Pin(NamedTuple):
    name: str
    source: str  # This is a git URL, or a folder from the project root.
    ref: str = ""  # `packs update` follows this branch or tag.
    path: str = ""  # This is the pack's folder within the source.
    sha: str = ""  # This is the commit. A plain folder has none.
    digest: str = ""  # This covers the pack's files. A lock from the Go program has none.
    layout: str = OWN  # `packs add` decides this once, so that every release takes the same files.
    plugin: str = ""  # This names an entry of the source's marketplace.
    plugin_sha: str = ""  # This is the plugin's own commit, where the marketplace names another repository.
    skills: tuple[str, ...] = ()  # If any are named, the pack is these skills and nothing else.

    @property
    def revision(self) -> str:
        return (self.plugin_sha or self.sha or self.digest.removeprefix("sha256:"))[:10] or "unpinned"


def fault_in(pin: Pin) -> str | None:
    """These values become a folder's name and git's arguments, and the lock may be a stranger's."""
    if not re.fullmatch(r"[A-Za-z0-9]([\w.-]{0,98}[A-Za-z0-9])?", pin.name, re.ASCII):
        return f"`{pin.name}` cannot name a pack: use letters, digits, and inner `-`, `_` and `.`"
    if not pin.source or not pin.source.isprintable() or re.match(r"-|[\w+.-]*::", pin.source):
        return f"{pin.source!r} is neither a git URL nor a folder"
    if not re.fullmatch(r"(\w[\w./+@-]*)?", pin.ref):
        return f"{pin.ref!r} is not a branch, tag or commit"
    if pin.path and (not is_inner_path(pin.path) or enters_git(pin.path)):
        return f"`{pin.path}` is not a folder inside the pack's source"
    for sha in (pin.sha, pin.plugin_sha):
        if not re.fullmatch(r"([0-9a-f]{7,64})?", sha):
            return f"`{sha}` is not a commit id"
    if pin.layout not in (OWN, PLUGIN, SKILLS):
        return f"`{pin.layout}` is not a layout"
    return None


def lock_path(workspace: Workspace) -> Path:
    if workspace.is_global:
        return workspace.source / PACKS_LOCK
    return workspace.root / PACKS_LOCK


def read_pins(workspace: Workspace) -> list[Pin]:
    """The pins in the lock's order, in which a later pack's spec replaces an earlier one's."""
    path = lock_path(workspace)
    if not inputs.lexists(path):
        return []
    entries, lines = _entries(workspace, path)
    pins: dict[str, Pin] = {}
    for index, entry in enumerate(entries):
        pin = _pin_of(entry)
        fault = fault_in(pin)
        if not fault and pin.name.casefold() in pins:
            fault = f"two packs are named `{pin.name}`"
        if not fault and pin.layout != OWN and not pin.digest:
            fault = f"the pack `{pin.name}` has no digest"
        if fault:
            line = lines.get(("packs", index)) or lines.get(("packs", index, "name"))
            raise bad_input(fault, "correct the entry, or remove it and add the pack again", PACKS_LOCK, line)
        pins[pin.name.casefold()] = pin
    return list(pins.values())


def _entries(workspace: Workspace, path: Path) -> tuple[list[Any], Mapping[Any, int]]:
    """The lock's list of packs, and the line of each key."""
    reader = SourceReader(workspace, Findings())
    reader.check_inside(path)
    data, lines = parse_yaml(reader.text(path, PACKS_LOCK), PACKS_LOCK)
    if data is None:
        return [], lines
    if not isinstance(data, dict) or not isinstance(data.get("packs") or [], list):
        raise bad_input("expected a list under `packs`", "restore the file from git", PACKS_LOCK, 1)
    if str(data.get("version", VERSION)) not in ("1", str(VERSION)):
        raise bad_input(f"written in version {data['version']}, by a newer release", "upgrade agnostic-ai", PACKS_LOCK)
    return data.get("packs") or [], lines


def _pin_of(entry: Any) -> Pin:
    if not isinstance(entry, dict):
        return Pin("", "")
    texts: dict[str, Any] = {field: str(entry.get(field) or "") for field in Pin._fields if field != "skills"}
    skills = entry.get("skills") or []
    if not isinstance(skills, list):
        skills = [skills]
    return Pin(**texts, skills=tuple(map(str, skills)))


def write_pins(workspace: Workspace, pins: Sequence[Pin]) -> None:
    path = lock_path(workspace)
    if not pins:
        path.unlink(missing_ok=True)
        return
    version = 1
    if any(pin.layout != OWN or pin.skills for pin in pins):
        version = VERSION
    lines = ["# Written by `agnostic-ai packs`. Commit this file.", f"version: {version}", "packs:"]
    for pin in pins:
        rows = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in pin._asdict().items() if value]
        lines.append("  - " + "\n    ".join(rows))
    write_atomic(path, "\n".join([*lines, ""]).encode(), durable=True)
