"""Where a generated file comes from, and where a spec goes."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.model.outputs import BLOCK, FILE, Note, is_entry
from agnostic_ai.model.spec import PROJECT, Spec
from agnostic_ai.sync.planning.verdicts import FINE, GONE, Verdict
from agnostic_ai.sync.report.diffs import entry_name
from agnostic_ai.sync.report.drift import all_verdicts


class Origin(NamedTuple):
    file: str
    layer: str
    over: tuple[tuple[str, str], ...] = ()  # the file and layer of each spec that it changes or replaces


class OwnedPart(NamedTuple):
    """A whole generated file, or one block or entry of it."""

    path: str
    part: str
    state: str
    targets: tuple[str, ...]
    origins: list[Origin]
    is_adopted: bool


class Explanation(NamedTuple):
    parts: list[OwnedPart]  # at or under the path
    fed: list[OwnedPart]  # These are made from the source files at or under the path.
    notes: list[str]
    readers: list[str]  # These enabled harnesses load it.


def explain(inspection: Inspection, label: str) -> Explanation:
    def is_within(name: str) -> bool:
        return f"{name}/".startswith(f"{label}/")

    specs = {spec.file: spec for spec in inspection.project.specs}
    specs |= {asset.file: spec for spec in inspection.project.specs for asset in spec.assets.values()}
    every = [_part(inspection, verdict, specs) for verdict in all_verdicts(inspection.run) if verdict.state != GONE]
    parts = [part for part in every if is_within(part.path)]
    fed = [part for part in every if any(map(is_within, _source_files(part)))]
    files = {origin.file for part in parts for origin in part.origins}
    targets = {name for part in parts for name in part.targets}
    notes = [n for n in inspection.run.notes if is_within(n.spec) or (n.spec in files and n.target in targets)]
    readers = [load.target.name for load in inspection.loads if any(is_within(item.label) for item in load.items)]
    return Explanation(parts, fed, list(_merged(notes)), readers)


def _source_files(part: OwnedPart) -> Iterator[str]:
    for origin in part.origins:
        yield origin.file
        yield from dict(origin.over)


def _merged(notes: list[Note]) -> Iterator[str]:
    """Each note once, with all the harnesses that it holds for."""
    alike: dict[tuple[str, str], list[Note]] = {}
    for note in notes:
        alike.setdefault((note.spec, note.message), []).append(note)
    for same in alike.values():
        targets = dict.fromkeys(note.target for note in same)
        yield str(same[0]._replace(target=", ".join(targets)))


def _part(inspection: Inspection, verdict: Verdict, specs: dict[str, Spec]) -> OwnedPart:
    origins = [_origin(inspection, file, specs) for file in verdict.origin.specs]
    state = "in sync" if verdict.state == FINE else verdict.state
    label = inspection.run.disk.label(verdict.path)
    return OwnedPart(label, _part_name(verdict.slot), state, verdict.origin.targets, origins, verdict.record.adopted)


def _part_name(slot: str) -> str:
    if is_entry(slot):
        return entry_name(slot)
    return {FILE: "whole file", BLOCK: "managed block"}.get(slot, "pattern block")


def _origin(inspection: Inspection, file: str, specs: dict[str, Spec]) -> Origin:
    if file in specs:
        return Origin(file, specs[file].layer, tuple(_beneath(specs[file])))
    if file.startswith(inspection.workspace.label(inspection.workspace.local) + "/"):
        return Origin(file, "local")
    return Origin(file, PROJECT)


def _beneath(spec: Spec) -> Iterator[tuple[str, str]]:
    while spec.beneath:
        spec = spec.beneath
        yield spec.file, spec.layer
