"""The grants that name this user's folders. In a project they go in a personal file, which git does not see."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.personal import personal_place
from agnostic_ai.base.workspace import SOURCE, Workspace, home_workspace
from agnostic_ai.load import load_manifests
from agnostic_ai.model.context import Context
from agnostic_ai.model.globs import is_recordable_name
from agnostic_ai.model.outputs import Output, is_entry
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import Target
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.registry import get_target
from agnostic_ai.render.grants import needs_of
from agnostic_ai.settings.lookup import Setting, Settings
from agnostic_ai.settings.vault_place import vault_place
from agnostic_ai.sync.desired.own_memory import KIND, ignore_file_beside
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import user_data
from agnostic_ai.sync.state.records import Records

Files = Mapping[str, Sequence[Output]]


def personal_grants(disk: Disk, records: Records, ctx: Context, files: Files) -> list[Output]:
    """`files` are the other outputs. An entry that the source or the user has written stays theirs."""
    grants = []
    for target in ctx.targets:
        if not (target.grants and target.grants.is_personal and target.grants.write):
            continue
        needs = needs_of(ctx, target)
        path = _place(disk, ctx, target)
        if needs is None or not path:
            continue
        try:
            native = list(_native_settings(disk, records, ctx, target, path))
        except (InputError, OSError):
            continue  # A file that cannot be read may hold a restriction, and must not stop the sync.
        folders = list(_folders(disk, ctx.manifest))
        target.grants.write(ctx, target, path, needs._replace(folders=folders, native=native))
    for output in ctx.outputs.values():
        if all(other.slot != output.slot for other in files.get(disk.follow(output.path), ())):
            grants.append(output)
    return grants


def hidden_from_git(
    disk: Disk, records: Records, grants: Sequence[Output], pointers: Sequence[Output], files: Files
) -> tuple[list[Output], set[str]]:
    """The ignore files that hide the grants' files, and the paths that git's own list must hide instead."""
    hidden = {pointer.path for pointer in pointers}  # The file of a memory pointer is kept from git already.
    ignore_files, unhidden = [], set()
    for grant in {grant.path: grant for grant in grants if grant.path not in hidden}.values():
        declared = get_target(grant.targets[0]).grants
        assert declared
        if beside := ignore_file_beside(disk, records, grant._replace(kind=KIND), files, declared.ignored_beside):
            ignore_files.append(beside)
        else:
            unhidden.add(grant.path)
    return ignore_files, unhidden


def _place(disk: Disk, ctx: Context, target: Target) -> str | None:
    assert target.settings
    if ctx.is_global:
        return ctx.path(target, target.settings.at)
    twin = target.personal_twins.get(target.settings.at.project or "")
    if not twin or disk.follow(twin) != twin:
        return None
    disk.read(twin)  # Whether git tracks a path counts as an input only once it is named.
    if twin in disk.git.tracked:
        return None
    return twin


def _native_settings(
    disk: Disk, records: Records, ctx: Context, target: Target, path: str
) -> Iterator[Mapping[str, Any]]:
    """What the user wrote by hand, in each settings file whose rules a grant would follow."""
    assert target.settings
    yield from (spec.native(target.name) for spec in ctx.specs("settings", target))
    yield _written_by_user(disk, records, disk.follow(path))
    if ctx.is_global or not target.settings.last_match_wins:
        return
    for file in (ctx.path(target, target.settings.at) or "", *ctx.later_files(target, target.settings.at)):
        yield ctx.survey.foreign.get(file, {})
    home = Paths(Manifest("", {}), resolve_locations(home_workspace(), [target]))
    for file in home.paths(target, (target.settings.at,)):
        yield user_data(file, read_bytes(file) or b"", []) or {}


def _written_by_user(disk: Disk, records: Records, path: str) -> Mapping[str, Any]:
    found = disk.read(path)
    if found is None:
        return {}
    owned = [slot for slot in records.slots.get(path, ()) if is_entry(slot)]
    return user_data(disk.label(path), found.data, owned) or {}


def _folders(disk: Disk, manifest: Manifest) -> Iterator[str]:
    """The stores outside the working folder that a start text or a command may name."""
    folders = []
    if "memory" in manifest.builtins:
        folders.append(_from_home(home_workspace().source / "memory"))
    for place in _personal_places(disk, manifest):
        if "memory" in manifest.builtins:
            folders.append(f"{place}/memory")
        if not {"handoff", "handoff-hook"}.isdisjoint(manifest.builtins):
            folders.append(f"{place}/handoffs")
    if "vault" in manifest.builtins:
        folders += _outside_vault(disk, manifest)
    yield from filter(is_recordable_name, folders)


def _outside_vault(disk: Disk, manifest: Manifest) -> list[str]:
    """A vault that holds the home or the project would open far more than pages, and so is not granted."""
    workspace = disk.workspace
    try:
        folder = vault_place(Boundary(workspace), _chosen_vault(workspace, manifest))
    except InputError:
        return []  # The vault's commands say what is wrong.
    if not workspace.is_global and folder.is_relative_to(workspace.root):
        return []
    holds_more = any(each.source.is_relative_to(folder) for each in (workspace, home_workspace()))
    if holds_more or _looks_like_pattern(folder):
        return []
    return [_from_home(folder)]


def _chosen_vault(workspace: Workspace, manifest: Manifest) -> Setting:
    home, path = home_workspace(), manifest.get("vault", "path")
    if workspace.is_global:
        return Setting(path, True, home.source)
    if path:
        inputs.give_up()  # Whether the path is trusted is looked up in a cache, which is no recorded input.
        return Settings(workspace, saves=False).find("vault", "path")
    if any(map(inputs.lexists, (*home.manifests, *home.local_manifests))):
        path = load_manifests(home).personal.get("vault", "path")
    return Setting(path, True, home.source)


def _looks_like_pattern(folder: Path) -> bool:
    """A harness would read these characters in a folder's name as a pattern, and so allow other folders too."""
    return any(mark in os.fspath(folder) for mark in "*?")


def _personal_places(disk: Disk, manifest: Manifest) -> list[str]:
    if disk.workspace.is_global:
        return [f"**/{SOURCE}/local", _from_home(disk.workspace.local / "projects" / "*")]
    keeper, personal = personal_place(disk.workspace, manifest.data)
    if personal.is_relative_to(disk.workspace.root) or not keeper.has_unlinked(personal):
        return []
    if _looks_like_pattern(personal):
        return []
    return [_from_home(personal)]


def _from_home(path: Path) -> str:
    return home_workspace().label(path)
