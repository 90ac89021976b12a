"""Writes the digest that the hook runtime reads. This is the slow path."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from agnostic_ai import __version__, registry
from agnostic_ai.base.errors import Findings, InputError
from agnostic_ai.base.files import read_bytes, write_atomic
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.model.spec import Project, Source
from agnostic_ai.settings.cache import CACHE_FILE, FORMAT, SettingsCache, stamp
from agnostic_ai.source.load import load
from agnostic_ai.source.manifest import read_manifests
from agnostic_ai.source.reader import Reader


def dialect_of(name: str) -> dict[str, Any]:
    """What the runtime must know to read a target's payloads and answer them."""
    target = registry.get_target(registry.require_name(name))
    if (hooks := target.hooks) is None:
        raise ValueError(f"{name} has no hooks")
    declared = {"events": dict(hooks.events), "tools": dict(hooks.tools), "in_projects": bool(hooks.at.project)}
    memory = target.memory and {**target.memory._asdict(), "home": target.home}
    wire = hooks.wire._asdict() | {"calls": [tool._asdict() for tool in hooks.wire.calls]}
    return {**declared, "root_variable": hooks.root_variable, "memory": memory, **wire}


def refresh_cache(workspace: Workspace, source: Source, targets: Iterable[str]) -> SettingsCache:
    cache = _build(workspace, source.personal, source.local_settings, targets)
    _save(workspace, cache)
    return cache


def rebuild_cache(workspace: Workspace, saves: bool = True) -> SettingsCache:
    """A spec that is half written must not switch the hooks off, so then the manifests alone serve."""
    try:
        source = load(workspace, "never")  # a hook must not wait for the network
        project, local = source.personal, source.local_settings
    except InputError:
        findings = Findings()
        _, manifest, local = read_manifests(Reader(workspace, findings))
        project = Project(manifest, ())
    lock = (read_bytes(workspace.source / "sync.lock") or b"").decode(errors="replace").splitlines()
    detected = [line.removeprefix("target ") for line in lock if line.startswith("target ")]
    cache = _build(workspace, project, local, filter(registry.canonical_name, project.manifest.targets or detected))
    if saves:
        _save(workspace, cache)
    return cache


def _build(workspace: Workspace, project: Project, local: Any, targets: Iterable[str]) -> SettingsCache:
    names = list(targets)
    folders = [workspace.source / "settings", workspace.local / "settings"]
    folders += [workspace.root / path for path in [project.manifest.get("sources", "settings")] if path]
    inputs = [*workspace.manifests, *workspace.local_manifests, *folders]
    inputs += [workspace.root / "agnostic.packs.lock", workspace.source / "packs"]
    inputs += [path for folder in folders if os.path.isdir(folder) for path in folder.rglob("*")]
    cache: SettingsCache = {
        "format": FORMAT,
        "version": __version__,
        "stamp": stamp(map(str, inputs)),
        "targets": names,
        "settings": project.manifest.data,
        "trusted_settings": project.manifest.data if workspace.is_global else local,
        "protected": [
            {**spec.fields["protected"], "spec": spec.file, "skips": [n for n in names if not spec.reaches(n)]}
            for spec in project.of_kind("settings")
            if "protected" in spec.fields and not spec.fields.get("disabled")
        ],
        "servers": [spec.name for spec in project.of_kind("mcps")],
        "dialects": {name: dialect_of(name) for name in names if registry.get_target(name).hooks},
    }
    result: SettingsCache = json.loads(json.dumps(cache))
    return result


def _save(workspace: Workspace, cache: SettingsCache) -> None:
    data = json.dumps(cache).encode()
    with suppress(OSError, InputError):  # in a read-only checkout the hooks are only slower
        if read_bytes(workspace.state / CACHE_FILE) != data:
            write_atomic(workspace.private_folder(workspace.state) / CACHE_FILE, data, 0o600)
