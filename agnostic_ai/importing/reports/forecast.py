"""What an import changes for each harness once it is synced: the cost of a session, and what runs."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.importing.job import Job
from agnostic_ai.importing.reports.new_programs import Comparison, Program, new_programs
from agnostic_ai.importing.reports.next_sync import plan_next_sync
from agnostic_ai.model.outputs import OnDisk
from agnostic_ai.native.files import sites_of
from agnostic_ai.native.loading import load_of
from agnostic_ai.registry import get_target
from agnostic_ai.sync.planning.adopt_imported import Adoption
from agnostic_ai.sync.run import Run


class HarnessForecast(NamedTuple):
    target: str
    tokens_before: int
    tokens_after: int
    newly_runs: list[Program]


class Forecast(NamedTuple):
    harnesses: tuple[HarnessForecast, ...] = ()
    obstacles: tuple[str, ...] = ()  # These would stop the next sync.


def forecast(job: Job, before: Run, adoption: Adoption, written: Mapping[Path, OnDisk]) -> Forecast:
    """Call it before anything is written, so that a dry run and a real one give the same answer."""
    try:
        after, planned = plan_next_sync(adoption, written)
    except InputError as error:
        return Forecast(obstacles=tuple(map(str, error.problems)))
    workspace = before.disk.workspace
    targets = [get_target(name) for name in after.selection.active]
    old_sites = sites_of(workspace, before.source.personal.manifest, targets)
    new_sites = sites_of(workspace, after.source.personal.manifest, targets, planned)
    harnesses = []
    for target in targets:
        old = load_of(target, before.source.personal, old_sites)
        new = load_of(target, after.source.personal, new_sites)
        programs = new_programs(job, Comparison(before, after, old, new, old_sites[0]))
        harnesses.append(HarnessForecast(target.name, old.tokens, new.tokens, programs))
    obstacles = [f"{note}; {way_on}" for note, way_on in after.failures]
    for verdict in after.plan.conflicts:
        obstacles.append(f"{after.disk.label(verdict.path)}: it holds a change that the source lacks")
    return Forecast(tuple(harnesses), tuple(dict.fromkeys(obstacles)))
