"""Runs every check, and turns what sync already knows into findings."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agnostic_ai.base.errors import Problem, own_command
from agnostic_ai.base.spelling import count, some
from agnostic_ai.doctor import duplicates, hook_checks, links, machine_checks, reach, sizes, trust_checks
from agnostic_ai.doctor.finding import ERROR, LEVELS, NOTE, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.lint.run import lint_source
from agnostic_ai.memory.stores import stores_of
from agnostic_ai.model import outputs
from agnostic_ai.registry import get_target
from agnostic_ai.sync.report.drift import Drift, find_drift


def diagnose(inspection: Inspection) -> list[Finding]:
    """The gravest first. One that holds for several harnesses is given once."""
    checks = (
        _drift,
        _source_warnings,
        _mistakes,
        _not_written,
        sizes.caps,
        sizes.conditional_rules,
        sizes.large_starts,
        duplicates.loaded_twice,
        sizes.long_descriptions,
        reach.partial_reach,
        hook_checks.unanswered_hooks,
        hook_checks.windows_shells,
        machine_checks.programs,
        trust_checks.trust,
        machine_checks.hook_failures,
        links.dead_links,
        _memory,
        _notes,
    )
    merged: dict[Finding, set[str]] = {}
    for check in checks:
        for finding in check(inspection):
            merged.setdefault(finding._replace(targets=()), set()).update(finding.targets)
    findings = [finding._replace(targets=tuple(sorted(targets))) for finding, targets in merged.items()]
    return sorted(findings, key=lambda finding: LEVELS.index(finding.level))


def _drift(inspection: Inspection) -> Iterator[Finding]:
    groups: dict[tuple[str, str], list[Drift]] = {}
    for drift in find_drift(inspection.run):
        groups.setdefault((drift.state, drift.remedy), []).append(drift)
    for (state, remedy), drifts in groups.items():
        message = f"{count(len(drifts), 'file')} {state}: {some(drift.path for drift in drifts)}"
        yield Finding(ERROR, "drift", message, remedy, tuple(name for drift in drifts for name in drift.targets))


def _not_written(inspection: Inspection) -> Iterator[Finding]:
    """The ignored outputs that a fresh clone or worktree lacks. `sync --check` passes without them."""
    disk = inspection.run.disk
    paths = sorted(path for path in inspection.run.skipped if disk.read(path) is None)
    if paths:
        message = f"{count(len(paths), 'file')} that git ignores not written here yet, and not counted: {some(paths)}"
        yield Finding(NOTE, "not-written", message, f"run {inspection.command('sync')}")


def _source_warnings(inspection: Inspection) -> Iterator[Finding]:
    return (_from_problem(NOTE, "source", problem) for problem in inspection.run.source.warnings)


def _mistakes(inspection: Inspection) -> Iterator[Finding]:
    for check, problem in lint_source(inspection.workspace, inspection.run.source):
        # Sync makes do with these two, so the harness still gets the item.
        if check in ("unmatched-glob", "skill-spec"):
            level = NOTE
        else:
            level = WARNING
        yield _from_problem(level, check, problem)


def _memory(inspection: Inspection) -> Iterator[Finding]:
    manifest = inspection.project.manifest
    if "memory" not in manifest.builtins or inspection.workspace.is_global:
        return
    from agnostic_ai.memory.upkeep.lint import lint

    stores = stores_of(inspection.workspace, manifest.data)._replace(saves_settings=False)
    for found in lint(stores):
        level = WARNING if found.level == ERROR else NOTE
        yield _from_problem(level, "memory", found.problem)


def _from_problem(level: str, check: str, problem: Problem) -> Finding:
    if problem.line:
        place = f"{problem.file}:{problem.line}"
    else:
        place = problem.file
    return Finding(level, check, problem.message, problem.remedy or "remove it", file=place)


def _notes(inspection: Inspection) -> Iterator[Finding]:
    failures = dict(inspection.run.failures)
    for note, way_on in failures.items():
        yield Finding(ERROR, "stopped", f"sync stops: {note.message}", way_on, (note.target,), note.spec)
    groups: dict[tuple[str, ...], list[outputs.Note]] = {}
    for note in inspection.run.notes:
        if note not in failures:
            groups.setdefault((note.level, note.target, note.kind, _cause(note)), []).append(note)
    alike: dict[tuple[str, ...], list[list[outputs.Note]]] = {}
    for group in groups.values():
        shape = (part for note in group for part in (note.level, note.kind, note.field, note.spec, _unnamed(note)))
        alike.setdefault(tuple(shape), []).append(group)
    for same in alike.values():
        yield _from_notes(same[0], tuple(sorted(group[0].target for group in same)), inspection.workspace.is_global)


def _cause(note: outputs.Note) -> str:
    if note.level == outputs.NOTE and note.field:
        return note.field
    return note.message


def _unnamed(note: outputs.Note) -> str:
    """The message as it holds for any harness."""
    return re.sub(rf"\b{re.escape(get_target(note.target).title)}\b(?= )", "it", note.message, count=1)


def _from_notes(group: list[outputs.Note], targets: tuple[str, ...], is_global: bool) -> Finding:
    """`group` has the notes of one of the targets; the others have the same."""
    note = group[0]
    message = note.message
    if len(targets) > 1:
        message = _unnamed(note)
    others = len({other.message for other in group}) - 1
    if others:
        message += f" (and {others} like it; `{own_command('sync -v', is_global)}` lists them)"
    level = WARNING
    # Sizes are judged from the files on disk instead.
    if note.level == outputs.NOTE or note.field == "size":
        level = NOTE
    if note.level == outputs.WARNING:
        check = "lost"
    else:
        check = note.level
    files = some(dict.fromkeys(other.spec for other in group))
    return Finding(level, check, message, _remedy(note, targets), targets, files)


def _remedy(note: outputs.Note, targets: tuple[str, ...]) -> str:
    names, pronoun = note.target, "this harness"
    if len(targets) > 1:
        names, pronoun = f"[{', '.join(targets)}]", "them"
    entry = f"target: {names}, kind: {note.kind}"
    if note.field:
        entry += f", field: {note.field}"
    accept = f"if that is fine, add `{{{entry}}}` to `coverage.accept`"
    if note.level == outputs.WARNING and note.kind in ("agents", "skills", "commands"):
        return f"keep it from {pronoun} with `target-exclude: {names}`; {accept}"
    if note.level == outputs.WARNING and note.spec:
        return f"enforce it in the harness's own settings, or with a hook; {accept}"
    return accept
