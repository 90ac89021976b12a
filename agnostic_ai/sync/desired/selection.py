"""Which targets a run is for."""

from typing import NamedTuple

from agnostic_ai import registry
from agnostic_ai.base import inputs
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest, Source
from agnostic_ai.model.target import At
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.sync.state.records import Records

DEFAULT_TARGETS = ("claude", "codex")


class Filters(NamedTuple):
    """The target flags. They filter writes and move nothing."""

    replace: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()


class Selection(NamedTuple):
    shared_targets: tuple[str, ...]  # The committed set decides placement.
    own: tuple[str, ...]  # These are the targets of this user.
    selected: frozenset[str] | None  # This is None if no flag filters the targets.
    is_detected: bool
    skipped: tuple[str, ...] = ()  # The team lists these targets, and this machine does not know them.

    @property
    def personal_targets(self) -> tuple[str, ...]:
        return tuple(name for name in self.own if name not in self.shared_targets)

    @property
    def active(self) -> list[str]:
        if self.selected is None:
            return sorted(self.own)
        return sorted(self.selected)

    def is_for_team(self, targets: tuple[str, ...]) -> bool:
        return not targets or any(name in self.shared_targets for name in targets)

    def selects(self, targets: tuple[str, ...]) -> bool:
        return self.selected is None or not targets or not self.selected.isdisjoint(targets)


def detect_targets(workspace: Workspace) -> tuple[str, ...]:
    return tuple(signs_of_use(workspace))


def signs_of_use(workspace: Workspace) -> dict[str, list[str]]:
    """The harnesses whose files are there, each with the paths that show it."""
    targets = registry.all_targets()
    if workspace.is_global:
        paths = Paths(Manifest("", {}), resolve_locations(workspace, targets))
        signs = {target.name: paths.paths(target, (At(None, "."),)) for target in targets}
    else:
        signs = {target.name: [*filter(None, target.signs or [target.folder])] for target in targets}
    found = {name: [path for path in paths if inputs.lexists(workspace.root / path)] for name, paths in signs.items()}
    return {name: paths for name, paths in found.items() if paths}


def select_targets(workspace: Workspace, source: Source, records: Records, filters: Filters) -> Selection:
    shared_targets = source.shared.manifest.targets
    is_detected = shared_targets is None
    if shared_targets is None:
        # The first detection is recorded, since our outputs or one user's untracked files would sway a second.
        recorded = tuple(filter(registry.canonical_name, records.lock.targets or records.ledger.targets))
        shared_targets = tuple(map(registry.require_name, recorded)) or detect_targets(workspace) or DEFAULT_TARGETS
    own = source.personal.manifest.targets
    if own is None:
        own = shared_targets
    replace, only, exclude = (set(map(registry.require_name, names)) for names in filters)
    own = tuple(sorted({*own, *replace}))
    if absent := sorted(only - {*own, *shared_targets}):
        raise bad_input(f"`{absent[0]}` is not one of this project's targets", "add it to `targets` in the manifest")
    selected = None
    if any(filters):
        selected = frozenset((only or replace or set(own)) - exclude)
    return Selection(shared_targets, own, selected, is_detected, source.shared.manifest.skipped_targets)
