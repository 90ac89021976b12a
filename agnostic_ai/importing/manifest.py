"""Which targets an import reads, and the manifest that then names them."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from agnostic_ai import registry
from agnostic_ai.base.files import read_bytes
from agnostic_ai.formats.structured import parse_mapping, rewrite
from agnostic_ai.formats.text import decode
from agnostic_ai.importing.job import Job
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.target import Target
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.source.starter import manifest_text
from agnostic_ai.sync.desired.selection import DEFAULT_TARGETS, detect_targets
from agnostic_ai.sync.run import Run


def choose_targets(run: Run, named: Sequence[str], converted: Sequence[str]) -> tuple[list[Target], list[Target]]:
    """The targets to read, and the team afterwards. Sync must write again what it takes, so each read one joins."""
    workspace = run.disk.workspace
    has_manifest = any(map(os.path.lexists, workspace.manifests))
    enabled = set(run.selection.shared_targets if has_manifest else ())
    asked = set(named) - {"all"}
    if "all" in named:
        places = {at.project for name in enabled for at, _ in registry.get_target(name).places()}
        places |= {path for path, _ in run.records.lock.owned} | set(run.records.slots)
        detected = map(registry.get_target, detect_targets(workspace))
        asked |= enabled | {target.name for target in detected if _has_own_files(run, target, places)}
        asked -= set(run.selection.personal_targets) - set(named)  # one user's extra targets are not the team's
    team = enabled | asked | set(converted) or set(DEFAULT_TARGETS)
    return [registry.get_target(name) for name in sorted(asked)], [registry.get_target(name) for name in sorted(team)]


def _has_own_files(run: Run, target: Target, explained: set[str | None]) -> bool:
    """A file that an enabled target writes says nothing of another harness, nor does a home that holds another's."""
    workspace = run.disk.workspace
    signs = [*filter(None, target.signs or [target.folder])]
    if workspace.is_global:
        paths = Paths(run.source.shared.manifest, resolve_locations(workspace, [target]))
        own = tuple(at for at, _ in target.places() if at.user and not at.user.startswith("~"))
        signs = paths.paths(target, own)
    return any(sign not in explained and os.path.lexists(workspace.root / sign) for sign in signs)


def next_manifest(job: Job, run: Run) -> tuple[Path, bytes, list[str]]:
    """Its path, its bytes, and the targets that are new in it."""
    workspace, team = job.drafts.workspace, sorted(target.name for target in job.team)
    path = next(filter(os.path.lexists, workspace.manifests), workspace.manifests[0])
    before = read_bytes(path)
    if before is None:
        was_synced = job.recovered or job.builtins
        text = manifest_text(team, sorted(job.builtins)) if was_synced else manifest_text(team)
        return path, text.encode(), team
    added = [name for name in team if name not in run.selection.shared_targets]
    builtins = sorted(job.builtins - set(job.tree.manifest.builtins))
    if not added and not builtins:
        return path, before, []
    label = workspace.label(path)
    saved = decode(before, label)
    data = parse_mapping(saved.text, label)
    for key, known, new in (
        ("targets", run.selection.shared_targets, added),
        ("builtins", job.tree.manifest.builtins, builtins),
    ):
        if new:
            data[key] = [*(data[key] if isinstance(data.get(key), list) else known), *new]
    return Path(os.path.realpath(path)), saved.encode(rewrite(saved.text, data, label)), added
