"""The whole pipeline: load, render, plan, and apply unless the run only looks."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.base.files import locked
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.load import load
from agnostic_ai.model.outputs import CONFLICT, Note
from agnostic_ai.model.spec import Project, Source
from agnostic_ai.render.pipeline import render
from agnostic_ai.source.layers import merge_fields
from agnostic_ai.sync.desired.renders import Renders
from agnostic_ai.sync.desired.selection import Filters, Selection, select_targets
from agnostic_ai.sync.desired.wanted import Renderer, Wanted, gather
from agnostic_ai.sync.memory_index import create_index
from agnostic_ai.sync.planning.plan import Plan, make_plan
from agnostic_ai.sync.planning.verdicts import SlotJudge, Verdict
from agnostic_ai.sync.report import note_policy
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.merges import refuse_conflicted_source, set_conflicts_aside
from agnostic_ai.sync.state.records import Records, read_records

ATTEMPTS = 3


class Options(NamedTuple):
    filters: Filters = Filters()
    check: bool = False
    write: bool = False
    keep_edits: bool = False
    force: bool = False
    gitignore: bool | None = None  # This overrides `gitignore.enabled`.
    untrack: bool = False  # This takes the outputs that the ignore block would list out of git's index.


class Run(NamedTuple):
    options: Options
    source: Source
    selection: Selection
    disk: Disk
    records: Records
    wanted: Wanted
    plan: Plan
    notes: list[Note]  # These are the selected targets' notes, less the accepted ones.
    skipped: frozenset[str]  # A check without a ledger cannot judge these ignored files.
    backups: dict[str, str] = {}
    untracked: tuple[str, ...] = ()  # `untrack` takes these out of the index.
    made_executable: tuple[str, ...] = ()  # The run told git that these are executable.
    renderer: Renderer = render  # It holds this run's renders, for a second look after writing.
    load_warnings: tuple[Problem, ...] = ()  # The source had these warnings before the tree was looked at.

    @property
    def failures(self) -> list[tuple[Note, str]]:
        found = note_policy.failing(self.source.personal.manifest, self.notes)
        hiding = [note for note in self.notes if note.level == CONFLICT and not self.options.force]
        return found + [(note, "or pass --force") for note in hiding]

    @property
    def is_stopped(self) -> bool:
        has_way_on = self.options.force or self.options.keep_edits
        return bool(self.failures or (self.plan.conflicts and not has_way_on))


def run_sync(workspace: Workspace, options: Options) -> Run:
    with locked(workspace.source if workspace.is_global else workspace.root):
        source = _with_overrides(load(workspace, "keep" if options.write else "borrow"), options)
        if recording := inputs.current():
            recording.mark()  # The source's inputs still count if the tree is looked at again after a write.
        if not options.write:
            return prepare(workspace, source, options)
        from agnostic_ai.settings.cache_builder import refresh_cache
        from agnostic_ai.settings.installed import installed_hooks
        from agnostic_ai.sync.planning.apply import Overtaken, apply
        from agnostic_ai.sync.planning.index_changes import update_index

        for _ in range(ATTEMPTS):
            run = prepare(workspace, source, options)
            if run.is_stopped:
                return run
            try:
                backups = apply(run.disk, run.records, run.plan)
            except Overtaken as changed:
                path = run.disk.label(str(changed))
                continue
            made_executable = update_index(run.disk, run.plan)
            _untrack(run)
            create_index(workspace, source.personal.manifest)
            refresh_cache(workspace, source, run.selection.own, installed_hooks(workspace, _builtin_hooks(run)))
            return run._replace(backups=backups, made_executable=tuple(made_executable))
        raise bad_input("another program keeps changing this file", "close it and run sync again", path)


@contextmanager
def run_against(workspace: Workspace, revision: str, options: Options) -> Iterator[Run]:
    """Check a copy of what git has. The copy starts with the likely files, and gains any other that the run misses."""
    from agnostic_ai.sync.git_export import snapshot

    with snapshot(workspace, revision) as copy:
        while True:
            try:
                run = run_sync(copy.workspace, options)
            except InputError:
                if copy.add_everything():
                    continue
                raise
            if not copy.add(run.disk.asked):
                break
        yield run


def prepare(workspace: Workspace, source: Source, options: Options, renderer: Renderer | None = None) -> Run:
    """Everything short of writing."""
    disk = Disk(workspace, source.elsewhere)
    refuse_conflicted_source(disk, source)
    return prepare_on(disk, read_records(disk), source, options, renderer or Renders())


def prepare_on(disk: Disk, records: Records, source: Source, options: Options, renderer: Renderer = render) -> Run:
    """The same for a given tree and records, which import passes as it is about to leave them."""
    records, conflicts = set_conflicts_aside(disk, records)
    selection = select_targets(disk.workspace, source, records, options.filters)
    released: frozenset[str] = frozenset()
    if options.untrack:
        # The plan is for the index as it will be. The ignore block still leaves out what holds the user's content.
        released = disk.git.tracked.intersection(records.slots)
        disk.git.tracked -= released
    wanted = gather(disk, records, source, selection, renderer)
    manifest = source.personal.manifest
    judge = SlotJudge(disk, records, wanted, selection, manifest)
    verdicts = judge.verdicts()
    if any(verdict.is_from_head for verdict in verdicts):
        from agnostic_ai.sync.planning.committed_edits import with_committed_edits

        verdicts = with_committed_edits(disk, verdicts)
    skipped: frozenset[str] = frozenset()
    if options.check and not records.has_ledger and not disk.workspace.is_global:
        skipped = _ignored_outputs(disk, wanted, verdicts)
        verdicts = [verdict for verdict in verdicts if verdict.path not in skipped]
    selected_notes = [note for note in wanted.notes if selection.selects((note.target,))]
    return Run(
        options=options,
        source=source._replace(warnings=(*source.warnings, *conflicts, *wanted.warnings)),
        selection=selection,
        disk=disk,
        records=records,
        wanted=wanted,
        plan=make_plan(judge, verdicts, options.keep_edits),
        notes=note_policy.unaccepted(manifest, selected_notes),
        skipped=skipped,
        untracked=tuple(sorted(released & wanted.ignored)),
        renderer=renderer,
        load_warnings=source.warnings,
    )


def _ignored_outputs(disk: Disk, wanted: Wanted, verdicts: list[Verdict]) -> frozenset[str]:
    """A fresh clone lacks these files, and has no ledger to judge them by."""
    absent = [path for path in wanted.files if path not in wanted.listed and disk.read(path) is None]
    ignored = wanted.listed | disk.git.ignored(absent) | wanted.ignored
    return frozenset(verdict.path for verdict in verdicts if verdict.path in ignored and verdict.output)


def _with_gitignore(project: Project, is_enabled: bool) -> Project:
    data = merge_fields(project.manifest.data, {"gitignore": {"enabled": is_enabled}})
    return project._replace(manifest=project.manifest._replace(data=data))


def _with_overrides(source: Source, options: Options) -> Source:
    if options.gitignore is not None:
        shared = personal = _with_gitignore(source.shared, options.gitignore)
        if source.personal is not source.shared:
            personal = _with_gitignore(source.personal, options.gitignore)
        source = source._replace(shared=shared, personal=personal)
    if options.untrack and not source.shared.manifest.get("gitignore", "enabled"):
        remedy = "set `gitignore: {enabled: true}` in the manifest"
        raise bad_input("--untrack needs the managed ignore block", remedy, source.shared.manifest.file)
    return source


def _builtin_hooks(run: Run) -> Iterator[tuple[str, str, str]]:
    """The builtin, target and path of each builtin hook that this checkout's ledger shows to be in place."""
    if run.options.force:
        kept = set()
    else:
        kept = {verdict.key for verdict in run.plan.conflicts}
    for key, record in run.plan.ledger.records.items():
        for spec in record.specs:
            builtin, _, rest = spec.removeprefix("builtin:").partition("/")
            if spec.startswith("builtin:") and rest.startswith("hooks/") and key not in kept:
                yield from ((builtin, target, key[0]) for target in record.targets)


def _untrack(run: Run) -> None:
    if run.untracked:
        paths = b"".join(os.fsencode(path) + b"\0" for path in run.untracked)
        run.disk.git.run("update-index", "--force-remove", "-z", "--stdin", stdin=paths)
        if Git(run.disk.workspace.root).tracked.intersection(run.untracked):
            raise bad_input("git did not let go of the outputs", "see `git status`, then run this again")
