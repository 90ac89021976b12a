"""Which targets a run is for."""

from __future__ import annotations

import os
from typing import NamedTuple

from agnostic_ai import registry
from agnostic_ai.errors import bad_input
from agnostic_ai.render.paths import Paths
from agnostic_ai.render.target import At
from agnostic_ai.source.model import Manifest, Source
from agnostic_ai.sync.records import Records
from agnostic_ai.sync.survey import bare_survey
from agnostic_ai.workspace import Workspace

DEFAULT_TARGETS = ("claude", "codex")


class Filters(NamedTuple):
    """The target flags. They filter writes and move nothing."""

    replace: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


class Choice(NamedTuple):
    team: tuple[str, ...]  # the committed set, which decides placement
    own: tuple[str, ...]  # this user's set
    selected: frozenset[str] | None  # None without filters
    is_detected: bool

    @property
    def guests(self) -> tuple[str, ...]:
        return tuple(name for name in self.own if name not in self.team)

    @property
    def active(self) -> list[str]:
        return sorted(self.own if self.selected is None else self.selected)

    def selects(self, targets: tuple[str, ...]) -> bool:
        return self.selected is None or not targets or not self.selected.isdisjoint(targets)


def detect_targets(workspace: Workspace) -> tuple[str, ...]:
    """The harnesses whose files are there."""
    targets = registry.all_targets()
    if workspace.is_global:
        paths = Paths(Manifest("", {}), bare_survey(workspace, targets))
        signs = {target.name: paths.paths(target, (At(None, "."),)) for target in targets}
    else:
        signs = {target.name: [*filter(None, target.signs or [target.folder])] for target in targets}
    return tuple(name for name, found in signs.items() if any(os.path.lexists(workspace.root / p) for p in found))


def choose(workspace: Workspace, source: Source, records: Records, filters: Filters) -> Choice:
    team = source.shared.manifest.targets
    is_detected = team is None
    if team is None:
        # Recorded, since our own outputs, or one user's untracked files, would sway a second detection.
        recorded = tuple(filter(registry.canonical_name, records.lock.targets or records.ledger.targets))
        team = tuple(map(registry.require_name, recorded)) or detect_targets(workspace) or DEFAULT_TARGETS
    personal = source.personal.manifest.targets
    own = team if personal is None else personal
    replace, only, exclude = (set(map(registry.require_name, names)) for names in filters)
    own = tuple(sorted({*own, *replace}))
    if absent := sorted(only - {*own, *team}):
        raise bad_input(f"`{absent[0]}` is not one of this project's targets", f"add it, or use `-t {absent[0]}`")
    selected = frozenset((only or replace or set(own)) - exclude) if any(filters) else None
    return Choice(team, own, selected, is_detected)
