"""Which targets an import reads, and the manifest that then names them."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from agnostic_ai import registry
from agnostic_ai.base.files import read_bytes
from agnostic_ai.formats.structured import parse_mapping, rewrite
from agnostic_ai.formats.text import decode
from agnostic_ai.importing.job import Job, kept_files
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.target import Json, Target
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.source.starter import manifest_text
from agnostic_ai.sync.desired.selection import DEFAULT_TARGETS, detect_targets
from agnostic_ai.sync.run import Run


class Targets(NamedTuple):
    asked: list[Target]  # Import reads these.
    team: list[Target]  # The manifest names these afterwards.
    suggested: list[str]  # These have files here, but the user's list omits them.


def choose_targets(run: Run, named: Sequence[str], converted: Sequence[str]) -> Targets:
    """Sync must write again what import takes, so each harness that is read joins the team."""
    workspace = run.disk.workspace
    enabled: set[str] = set()
    if any(map(os.path.lexists, workspace.manifests)):
        enabled.update(run.selection.shared_targets)
    asked = set(named) - {"all"}
    suggested = set()
    if "all" in named:
        # One user's extra targets are not the team's.
        found = _with_own_files(run, enabled) - set(run.selection.personal_targets)
        asked |= enabled - set(run.selection.personal_targets)
        if run.source.shared.manifest.targets is None:
            asked |= found
        else:
            suggested = found
    team = enabled | asked | set(converted) or set(DEFAULT_TARGETS)
    return Targets(_declarations(asked), _declarations(team), sorted(suggested - team))


def _declarations(names: Iterable[str]) -> list[Target]:
    return [registry.get_target(name) for name in sorted(names)]


def _with_own_files(run: Run, enabled: set[str]) -> set[str]:
    explained = {at.project for name in enabled for at, _ in registry.get_target(name).places()}
    explained |= {path for path, _ in run.records.lock.owned} | set(run.records.slots)
    detected = map(registry.get_target, detect_targets(run.disk.workspace))
    return {target.name for target in detected if _has_own_files(run, target, explained)}


def _has_own_files(run: Run, target: Target, explained: set[str | None]) -> bool:
    """A file that an enabled target writes says nothing of another harness, nor does a home that holds another's."""
    workspace = run.disk.workspace
    signs = [*filter(None, target.signs or [target.folder])]
    if workspace.is_global:
        paths = Paths(run.source.shared.manifest, resolve_locations(workspace, [target]))
        own = tuple(at for at, _ in target.places() if at.user and not at.user.startswith("~"))
        signs = paths.paths(target, own)
    return any(sign not in explained and os.path.lexists(workspace.root / sign) for sign in signs)


def manifest_data(job: Job) -> Json:
    """The loaded manifest as the import will leave it."""
    data = deepcopy(dict(job.tree.manifest.data))
    data["targets"] = [target.name for target in job.team]
    _set_kept_files(data, job.kept_files)
    return data


def next_manifest(job: Job, run: Run) -> tuple[Path, bytes, list[str]]:
    """The manifest's path, its bytes, and the targets that are new in it."""
    workspace, team = job.drafts.workspace, sorted(target.name for target in job.team)
    path = next(filter(os.path.lexists, workspace.manifests), workspace.manifests[0])
    label = workspace.label(path)
    before = read_bytes(path)
    if before is None:
        was_synced = job.recovered or job.builtins
        if was_synced:
            text = manifest_text(team, sorted(job.builtins))
        else:
            text = manifest_text(team)
        data = parse_mapping(text, label)
        _set_kept_files(data, job.kept_files)
        return path, rewrite(text, data, label).encode(), team

    added = [name for name in team if name not in run.selection.shared_targets]
    builtins = sorted(job.builtins - set(job.tree.manifest.builtins))
    if not added and not builtins and job.kept_files == kept_files(job.tree.manifest):
        return path, before, []
    saved = decode(before, label)
    data = parse_mapping(saved.text, label)
    _extend(data, "targets", run.selection.shared_targets, added)
    _extend(data, "builtins", job.tree.manifest.builtins, builtins)
    _set_kept_files(data, job.kept_files)
    return Path(os.path.realpath(path)), saved.encode(rewrite(saved.text, data, label)), added


def _extend(data: Json, key: str, known: Sequence[str], new: Sequence[str]) -> None:
    if not new:
        return
    written = data.get(key)
    if not isinstance(written, list):
        written = known
    data[key] = [*written, *new]


def _set_kept_files(data: Json, kept: Mapping[str, list[str]]) -> None:
    """Set `outputs.<target>.keep`, under the name that the manifest uses for the target."""
    outputs = data.get("outputs") or {}
    spelled = {registry.canonical_name(name) or name: name for name in outputs}
    for target in dict.fromkeys([*spelled, *kept]):
        name = spelled.get(target, target)
        options = outputs.get(name) or {}
        if target in kept:
            outputs[name] = options | {"keep": list(dict.fromkeys(kept[target]))}
        elif options.pop("keep", None) and not options:
            del outputs[name]
    if outputs:
        data["outputs"] = outputs
    elif spelled:
        del data["outputs"]
