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


class SpecOrigin(NamedTuple):
    file: str
    layer: str
    over: tuple[tuple[str, str], ...] = ()  # These files and layers hold the specs that it overrides.


class OwnedPart(NamedTuple):
    """A whole generated file, or one block or entry of it."""

    path: str
    part: str
    state: str
    targets: tuple[str, ...]
    origins: list[SpecOrigin]
    is_adopted: bool


class Explanation(NamedTuple):
    parts: list[OwnedPart]  # These parts lie at or under the path.
    fed: list[OwnedPart]  # These are made from the source files at or under the path.
    notes: list[str]
    readers: list[str]  # These enabled harnesses load it.


def explain(inspection: Inspection, label: str) -> Explanation:
    def is_within(name: str) -> bool:
        return f"{name}/".startswith(f"{label}/")

    every = _all_parts(inspection)
    parts = [part for part in every if is_within(part.path)]
    fed = [part for part in every if any(map(is_within, _source_files(part)))]
    notes = [note for note in inspection.run.notes if is_within(note.spec) or _concerns(note, parts)]
    readers = [load.target.name for load in inspection.loads if any(is_within(item.label) for item in load.items)]
    return Explanation(parts, fed, list(_merged(notes)), readers)


def _all_parts(inspection: Inspection) -> list[OwnedPart]:
    specs = {spec.file: spec for spec in inspection.project.specs}
    specs |= {asset.file: spec for spec in inspection.project.specs for asset in spec.assets.values()}
    return [_part(inspection, verdict, specs) for verdict in all_verdicts(inspection.run) if verdict.state != GONE]


def _concerns(note: Note, parts: list[OwnedPart]) -> bool:
    """Whether the note is about a spec of these parts, in one of their targets."""
    is_about_spec = any(origin.file == note.spec for part in parts for origin in part.origins)
    return is_about_spec and any(note.target in part.targets for part in parts)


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


def _origin(inspection: Inspection, file: str, specs: dict[str, Spec]) -> SpecOrigin:
    if file in specs:
        return SpecOrigin(file, specs[file].layer, tuple(_beneath(specs[file])))
    if file.startswith(inspection.workspace.label(inspection.workspace.local) + "/"):
        return SpecOrigin(file, "local")
    packs = inspection.workspace.label(inspection.workspace.source / "packs") + "/"
    if file.startswith(packs):
        return SpecOrigin(file, f"pack:{file.removeprefix(packs).partition('/')[0]}")
    return SpecOrigin(file, PROJECT)


def _beneath(spec: Spec) -> Iterator[tuple[str, str]]:
    while spec.beneath:
        spec = spec.beneath
        yield spec.file, spec.layer
