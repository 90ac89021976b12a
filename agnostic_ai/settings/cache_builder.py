"""Builds the settings cache. This is the hooks' slow path."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import Any

from agnostic_ai import __version__, registry
from agnostic_ai.base.approvals import Approvals
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.git import GitError
from agnostic_ai.base.state_files import read_state, seal
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.load import load_kind, load_manifests
from agnostic_ai.model.spec import Fields, Manifest, Project, Source
from agnostic_ai.settings.cache import CACHE_FILE, FORMAT, SettingsCache, Stamps, last_good_cache, stamp
from agnostic_ai.settings.installed import Installed
from agnostic_ai.settings.powers import TRUSTED, standings, value_at
from agnostic_ai.source.packs.lock import lock_path

MOST_STAMPS = 2000  # A stranger's `sources` may name a huge folder, and a hook has little time.
_NO_SETTINGS: SettingsCache = {
    "targets": [],
    "settings": {},
    "trust": {},
    "protected": [],
    "dialects": {},
    "hook_files": {},
    "installed": {},
}


def dialect_of(name: str) -> dict[str, Any]:
    """What the runtime must know to read a target's payloads and answer them."""
    target = registry.get_target(registry.require_name(name))
    if (hooks := target.hooks) is None:
        raise ValueError(f"{name} has no hooks")
    declared: dict[str, Any] = {
        "events": dict(hooks.events),
        "tools": dict(hooks.tools),
        "in_projects": bool(hooks.at.project),
        "needs_trust": target.trust is not None,
    }
    memory = target.memory and {**target.memory._asdict(), "home": target.home}
    wire = hooks.wire._asdict() | {"calls": [tool._asdict() for tool in hooks.wire.calls]}
    declared["reads_outside"] = target.grants is None or target.grants.reads_outside
    return {**declared, "root_variable": hooks.root_variable, "memory": memory, **wire}


def refresh_cache(workspace: Workspace, source: Source, targets: Iterable[str], installed: Installed) -> None:
    """Save the settings that a sync has loaded, and the builtin hooks that it has left in place."""
    manifest = source.personal.manifest
    stamps = stamp(_manifest_inputs(workspace) + _spec_inputs(workspace, manifest))
    cache = _build(workspace, manifest, source.local_settings, list(targets), stamps)
    cache["protected"] = _protected(source.personal, cache["targets"])
    _save(workspace, cache | {"servers": _servers(source.personal), "installed": installed})


def rebuild_cache(workspace: Workspace, saves: bool = True) -> SettingsCache:
    """What does not load is taken from the last good settings. Such a result is never saved."""
    last_good = last_good_cache(workspace) or {}
    stamps = stamp(_manifest_inputs(workspace))  # A change during the load must show as a change.
    try:
        manifests = load_manifests(workspace)
    except InputError as error:
        return (last_good or _NO_SETTINGS) | {"failure": _failure(error, stamps, is_in_manifest=True)}
    manifest = manifests.personal
    stamps |= stamp(_spec_inputs(workspace, manifest))
    targets = list(filter(registry.canonical_name, manifest.targets or _detected_targets(workspace)))
    cache = _build(workspace, manifest, manifests.local, targets, stamps)
    cache |= {"protected": last_good.get("protected", []), "installed": last_good.get("installed", {})}
    cache["servers"] = last_good.get("servers", [])
    with suppress(InputError):  # These names only help to spell a tool's name, and sync reports the mistake.
        cache["servers"] = _servers(load_kind(workspace, "mcps"))
    try:
        cache["protected"] = _protected(load_kind(workspace, "settings"), targets)
    except InputError as error:
        cache.setdefault("failure", _failure(error, stamps, is_in_manifest=False))
    if saves:
        _save(workspace, cache)
    return cache


def _failure(error: InputError, stamps: Stamps, is_in_manifest: bool) -> dict[str, Any]:
    return {"problems": list(error.problems), "is_in_manifest": is_in_manifest, "stamp": stamps}


def _detected_targets(workspace: Workspace) -> list[str]:
    lock = (read_state(workspace, workspace.source / "sync.lock") or b"").decode(errors="replace").splitlines()
    return [line.removeprefix("target ") for line in lock if line.startswith("target ")]


def _manifest_inputs(workspace: Workspace) -> list[str]:
    paths = [*workspace.manifests, *workspace.local_manifests]
    if not workspace.is_global:
        paths.append(Approvals(workspace).file)
    return list(map(str, paths))


def _spec_inputs(workspace: Workspace, manifest: Manifest) -> list[str]:
    folders = [workspace.source / "settings", workspace.local / "settings"]
    if named := manifest.get("sources", "settings"):
        folders.append(workspace.root / os.path.expanduser(named))
    paths = [*folders, lock_path(workspace), workspace.source / "packs"]
    for folder in filter(os.path.isdir, folders):
        paths += islice(folder.rglob("*"), MOST_STAMPS)
    return list(map(str, paths))


def _build(
    workspace: Workspace, manifest: Manifest, local: Fields, targets: list[str], stamps: Stamps
) -> SettingsCache:
    boundary = Boundary(workspace)
    cache: SettingsCache = {
        "format": FORMAT,
        "version": __version__,
        "stamp": stamps,
        "targets": targets,
        "settings": json.loads(json.dumps(manifest.data)),
        "dialects": json.loads(json.dumps({name: dialect_of(name) for name in _with_hooks(targets)})),
        "hook_files": _hook_files(manifest, targets),
    }
    try:
        cache["trust"] = standings(boundary, manifest.data, local)
    except GitError as error:  # The local manifest's ordinary settings count all the same.
        cache["trust"] = standings(boundary, manifest.data, {})
        return cache | {"failure": _failure(error, stamps, is_in_manifest=True)}
    if any(standing != TRUSTED and value_at(local, key.split(".")) for key, standing in cache["trust"].items()):
        # The local manifest may yet be taken out of git, or the folder become a repository.
        cache["stamp"] |= stamp([str((boundary.git.git_dir or workspace.root / ".git") / "index")])
    return cache


def _with_hooks(targets: Iterable[str]) -> list[str]:
    return [name for name in targets if registry.get_target(name).hooks]


def _hook_files(manifest: Manifest, targets: Iterable[str]) -> dict[str, str]:
    """The file of a project from which each harness reads the builtin hooks."""
    files = {}
    for name in targets:
        hooks = registry.get_target(name).hooks
        if hooks and hooks.at.project:
            files[name] = manifest.get("outputs", name, "hooks-file", default=hooks.at.project)
    return files


def _servers(project: Project) -> list[str]:
    return [spec.name for spec in project.of_kind("mcps")]


def _protected(project: Project, targets: list[str]) -> list[dict[str, Any]]:
    return [
        {**spec.fields["protected"], "spec": spec.file, "skips": [name for name in targets if not spec.reaches(name)]}
        for spec in project.of_kind("settings")
        if "protected" in spec.fields and not spec.fields.get("disabled")
    ]


def _save(workspace: Workspace, cache: SettingsCache) -> None:
    if "failure" in cache:
        return
    with suppress(OSError, InputError):  # In a read-only checkout the hooks are only slower.
        path = workspace.private_folder(workspace.state) / CACHE_FILE
        data = json.dumps(cache | {"seal": seal(workspace)}).encode()
        if read_state(workspace, path) != data:
            write_atomic(path, data, 0o600)
