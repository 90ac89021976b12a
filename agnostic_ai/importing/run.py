"""The whole import: read, merge, check that the result loads and renders, and only then write."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from agnostic_ai import registry
from agnostic_ai.base.files import locked, read_bytes, write_atomic
from agnostic_ai.base.workspace import MANIFEST_NAMES, Workspace
from agnostic_ai.importing.converters import CONVERTERS
from agnostic_ai.importing.converters.base import Converter
from agnostic_ai.importing.edits.take_back import take_edits_back
from agnostic_ai.importing.items import Report, Write
from agnostic_ai.importing.job import Job, kept_files
from agnostic_ai.importing.kinds.converted_copies import claim_converted_copies
from agnostic_ai.importing.kinds.environments import import_environments
from agnostic_ai.importing.kinds.hooks import import_hooks
from agnostic_ai.importing.kinds.instructions import import_instructions
from agnostic_ai.importing.kinds.prompts import import_prompts, report_unused_fields
from agnostic_ai.importing.kinds.reviews import import_reviews
from agnostic_ai.importing.kinds.servers import import_servers
from agnostic_ai.importing.kinds.settings import import_settings
from agnostic_ai.importing.kinds.shell_commands import settle_files_in_use
from agnostic_ai.importing.kinds.unloaded_rules import hold_back_unloaded_rules
from agnostic_ai.importing.kinds.variables import Variables
from agnostic_ai.importing.manifest import choose_targets, manifest_data, next_manifest
from agnostic_ai.importing.reports.clashes import yield_to_links, yield_to_native, yield_to_scripts
from agnostic_ai.importing.reports.deleted import report_deleted_outputs
from agnostic_ai.importing.reports.forecast import Forecast, forecast
from agnostic_ai.importing.reports.leftovers import report_ignored, report_other_harnesses, report_other_sources
from agnostic_ai.importing.reports.moves import report_moves
from agnostic_ai.importing.reports.unread import report_unread
from agnostic_ai.importing.tidy import forget_places
from agnostic_ai.importing.tracking import keep_executable_bits, keep_source_tracked, without_deletions
from agnostic_ai.load import load
from agnostic_ai.model.outputs import FILE, Claim, OnDisk, Rendered
from agnostic_ai.model.spec import INSTRUCTIONS, Manifest
from agnostic_ai.render.pipeline import render
from agnostic_ai.sync.desired.selection import Filters, select_targets
from agnostic_ai.sync.desired.wanted import gather
from agnostic_ai.sync.planning.adopt_imported import Adoption
from agnostic_ai.sync.planning.committed_edits import with_committed_edits
from agnostic_ai.sync.planning.plan import Plan
from agnostic_ai.sync.planning.verdicts import SlotJudge
from agnostic_ai.sync.run import Options, Run
from agnostic_ai.sync.state.backups import back_up
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.merges import refuse_conflict, refuse_conflicted_source
from agnostic_ai.sync.state.records import read_records


class Outcome(NamedTuple):
    writes: list[Write]
    taken: list[str]  # Sync takes over these native files, whole or in part.
    report: Report
    added_targets: list[str]
    backups: dict[str, str] = {}
    forecast: Forecast = Forecast()


def run_import(workspace: Workspace, tools: Sequence[str], write: bool, tidy: bool = False) -> Outcome:
    """`tools` holds the names of targets and converters, or `all`."""
    if workspace.is_global:
        guarded = workspace.source
    else:
        guarded = workspace.root
    with locked(guarded) if guarded.is_dir() else nullcontext():
        run = _as_it_stands(workspace)
        converters = [CONVERTERS[name](run.disk) for name in tools if name in CONVERTERS]
        named = [name for name in tools if name not in CONVERTERS]
        targets = choose_targets(run, named, [name for tool in converters for name in tool.targets()])
        job = Job(run, targets.asked, targets.team, tidy)
        job.report.suggested_targets += targets.suggested
        _read(job, converters)
        _report_leftovers(job, reads_all="all" in tools, has_converters=bool(converters))
        claims = _settle(job)
        records = run.records._replace(ledger=run.records.ledger._replace(displaced=job.originals))
        # A block can be both edited and beside new text of the user's, and the first claim counts.
        adoption = Adoption(run.disk, records, run.wanted, sorted(claims, key=lambda claim: not claim.is_users))
        outcome = _planned(job, run, claims, adoption)
        if not write or not (outcome.writes or outcome.taken):
            return outcome
        return outcome._replace(backups=_write(run, outcome.writes, claims, adoption))


def _read(job: Job, converters: Sequence[Converter]) -> None:
    variables = Variables(job)
    take_edits_back(job, variables)
    if job.is_tidying:
        forget_places(job)
    for converter in converters:
        converter.convert(job, variables)
    import_prompts(job)
    hold_back_unloaded_rules(job)
    import_instructions(job)
    claim_converted_copies(job)
    import_servers(job, variables)
    variables.forget_unused()
    import_hooks(job)
    import_settings(job)
    import_reviews(job)
    import_environments(job)
    job.findings.raise_errors()


def _report_leftovers(job: Job, reads_all: bool, has_converters: bool) -> None:
    report_deleted_outputs(job)
    settle_files_in_use(job)
    report_unread(job, reads_all)
    if reads_all:
        report_other_harnesses(job)
    if reads_all and not has_converters:
        report_other_sources(job)


def _settle(job: Job) -> list[Claim]:
    """Render the new source, give way where it would clash, and return the slots that sync takes over."""
    _route_as_found(job)
    rendered = _render(job)
    for give_way in (yield_to_native, yield_to_scripts, yield_to_links):
        if give_way(job, rendered):
            rendered = _render(job)
    wanted = {(job.tree.disk.follow(path), slot) for path, slot in rendered.outputs}
    report_unused_fields(job, rendered)
    claims = job.claims + [claim for claim in job.claims_if_wanted if claim[:2] in wanted]
    claims = without_deletions(job, claims, wanted)
    report_moves(job, claims, wanted)
    return claims


def _planned(job: Job, run: Run, claims: list[Claim], adoption: Adoption) -> Outcome:
    writes = _writes(job)
    if not writes and not adoption.files and not _only_forgets_places(job, run):
        return Outcome([], [], job.report, [])
    report_ignored(job, claims)
    path, data, added = next_manifest(job, run)
    if (before := read_bytes(path)) != data:
        writes.insert(0, Write(path, run.disk.workspace.label(path), before, data, None, []))
    writes += keep_source_tracked(job, claims, writes)
    written = {change.path: OnDisk(change.after, change.mode or 0o644) for change in writes}
    taken = sorted(map(run.disk.label, adoption.files))
    return Outcome(writes, taken, job.report, added, forecast=forecast(job, run, adoption, written))


def _write(run: Run, writes: list[Write], claims: list[Claim], adoption: Adoption) -> dict[str, str]:
    """Returns the backup of each file that changes or is taken over."""
    workspace = run.disk.workspace
    replaced = {_disk_path(workspace, w.path): OnDisk(w.before, 0o644) for w in writes if w.before is not None}
    originals = {claim.path for claim in claims if claim.is_users}
    backups = back_up(run.disk, {**adoption.files, **replaced})
    for change in writes:
        change.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomic(change.path, change.after, change.mode, durable=True)
    keep_executable_bits(run.disk, writes)
    # The manifest is only added to, so its backup is as spare as those of the originals that `clean` gives back.
    adoption.apply(copy for path, copy in backups.items() if path in originals or path in MANIFEST_NAMES)
    return {run.disk.label(path): copy for path, copy in backups.items()}


def _only_forgets_places(job: Job, run: Run) -> bool:
    return job.is_tidying and bool(kept_files(run.source.shared.manifest))


def _as_it_stands(workspace: Workspace) -> Run:
    """Verdicts without a plan: a file that stands in sync's way may be the very one to import."""
    source = load(workspace)
    disk = Disk(workspace, source.elsewhere)
    refuse_conflicted_source(disk, source)
    records = read_records(disk)
    for path in sorted(disk.git.unmerged.intersection(records.slots)):
        refuse_conflict(disk, path)
    selection = select_targets(workspace, source, records, Filters())
    wanted = gather(disk, records, source, selection)
    verdicts = SlotJudge(disk, records, wanted, selection, source.personal.manifest).verdicts()
    plan = Plan(with_committed_edits(disk, verdicts), [], records.ledger)
    return Run(Options(), source, selection, disk, records, wanted, plan, [], frozenset())


def _render(job: Job) -> Rendered:
    manifest = Manifest(job.tree.manifest.file, manifest_data(job))
    return render(job.drafts.project(manifest), job.tree.paths.survey, job.team)


def _route_as_found(job: Job) -> None:
    """An output that one synced harness has and another lacks was not meant for that other."""
    if not job.recovered:
        return
    synced = {name for label, name in job.holders if label in job.recovered}
    missing: dict[tuple[str, str], bool] = {}
    for output in _render(job).outputs.values():
        for label in job.recovered.intersection(output.specs):
            is_there = output.slot == FILE and job.tree.read(output.path) is not None
            for name in synced.intersection(output.targets):
                is_missing = not is_there and (label, name) not in job.holders
                missing[label, name] = missing.get((label, name), True) and is_missing
    for (label, name), is_missing in sorted(missing.items()):
        if is_missing and job.drafts.opened[label].kind not in (INSTRUCTIONS, "reviews"):
            job.drafts.opened[label].exclude(name)


def _writes(job: Job) -> list[Write]:
    workspace, writes = job.drafts.workspace, {}
    for path, data, mode, origins in job.drafts.files():
        if (before := read_bytes(path)) != data:
            writes[path] = Write(path, workspace.label(path), before, data, mode, list(dict.fromkeys(origins)))
    return sorted(writes.values(), key=lambda write: write.label)


def _disk_path(workspace: Workspace, path: Path) -> str:
    if workspace.is_global:
        return path.as_posix()
    return os.path.relpath(path, workspace.root).replace(os.sep, "/")


def tool_name(typed: str) -> str:
    word = typed.strip().lower()
    if word in ("all", *CONVERTERS):
        return word
    return registry.require_name(typed)
