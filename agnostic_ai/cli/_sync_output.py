"""A run of the pipeline, for a person or for GitHub to read."""

from __future__ import annotations

from collections import Counter

from agnostic_ai.base.spelling import count, some
from agnostic_ai.cli._console import annotate, error, paint, print_diff, tell, warn
from agnostic_ai.model.outputs import CONFLICT, NOTE, PATTERNS, Note
from agnostic_ai.sync.planning.verdicts import EDITED, FOREIGN, STALE, UNPROVEN
from agnostic_ai.sync.report.diffs import removed_lines, unified
from agnostic_ai.sync.report.drift import Drift, find_drift
from agnostic_ai.sync.report.summary import group_notes, unchanged
from agnostic_ai.sync.run import Run

LISTED_FILES = 40
SHOWN_LINES = 10
_DONE = {"create": "created", "update": "updated", "delete": "deleted"}


def print_notes(run: Run, verbosity: int) -> None:
    """Verbosity is -1 for `-q`, 0, or 1 for `-v`."""
    failed = {note for note, _ in run.failures}
    for note, way_on in run.failures:
        error(f"{note}; {way_on}")
    if verbosity < 0:
        return
    if run.selection.is_detected:
        tell(f"The manifest names no `targets`, so sync uses {', '.join(run.selection.shared_targets)}.")
    for problem in run.source.warnings:
        warn(str(problem))
    notes = [note for note in run.notes if note not in failed and note.level != CONFLICT]
    _print_warnings([note for note in notes if note.level != NOTE], verbosity)
    plain = [note for note in notes if note.level == NOTE]
    if verbosity or run.source.personal.manifest.get("sync", "dropped-summary"):
        for note in plain:
            tell(f"note: {note}")
    elif plain:
        by_target = ", ".join(f"{name} {n}" for name, n in sorted(Counter(note.target for note in plain).items()))
        tell(f"{count(len(plain), 'note')} on what a harness takes differently ({by_target}); -v lists them.")


def _print_warnings(notes: list[Note], verbosity: int) -> None:
    """One line for all the harnesses that lose the same thing."""
    losers: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for group in group_notes(notes):
        losers.setdefault((group[0].message, tuple(note.spec for note in group)), []).append(group[0].target)
    for (message, files), targets in losers.items():
        names, specs = some(dict.fromkeys(targets), len(targets)), some(files, len(files) if verbosity else 3)
        warn(": ".join(filter(None, (names, message))) + (f" ({specs})" if specs else ""))


def print_check(run: Run, drifts: list[Drift], verbosity: int, with_diffs: bool) -> None:
    for drift in drifts:
        _print_drift(drift, with_diffs or (drift.state == EDITED and verbosity >= 0))
    skipped = f" Skipped {count(len(run.skipped), 'ignored file')}, which a checkout lacks." if run.skipped else ""
    if drifts:
        print(f"{count(len({drift.path for drift in drifts}), 'file')} out of sync.{skipped}")
    elif verbosity >= 0:
        print(f"In sync: {count(len(unchanged(run)), 'file')} for {_targets(run)}.{skipped}")


def print_annotations(run: Run, drifts: list[Drift]) -> None:
    prefix = "" if run.disk.workspace.is_global else run.disk.git.prefix
    for drift in drifts:
        annotate("error", f"{drift.state}: " + "; ".join([*_details(drift), drift.remedy]), prefix + drift.path)
    for note, way_on in run.failures:
        annotate("error", f"{note}; {way_on}", note.spec and prefix + note.spec)


def print_changes(run: Run, verbosity: int, with_diffs: bool) -> None:
    conflicts = [] if run.options.force else find_drift(run, (EDITED, FOREIGN))
    if run.is_stopped:
        for drift in conflicts:
            _print_drift(drift, verbosity >= 0)
        if run.options.write:
            error("stopped; nothing was written")
            return
    for drift in find_drift(run, (UNPROVEN,)):
        warn(f"{drift.path} stays: it was {drift.cause}; delete it if it is not yours")
    if verbosity < 0:
        return
    blocked = {verdict.path for drift in conflicts for verdict in drift.verdicts} if run.is_stopped else set()
    changes = sorted((change for change in run.plan.changes if change.path not in blocked), key=lambda c: c.path)
    lists_all = verbosity or not run.options.write or len(changes) <= LISTED_FILES
    for change in changes:
        label = run.disk.label(change.path)
        if lists_all or change.action == "delete" or change.path in run.backups:
            word = _DONE[change.action] if run.options.write else f"would {change.action}"
            backup = f" (backup: {run.backups[change.path]})" if change.path in run.backups else ""
            print(f"{paint(word, 'red' if change.action == 'delete' else 'green')} {label}{backup}")
        if with_diffs:
            print_diff(unified(label, change.before and change.before.data, change.after))
        elif change.needs_backup and change.verdicts[0].slot != PATTERNS:
            _print_removed([line for v in change.verdicts if v.state == STALE for line in removed_lines(v, label)])
    for drift in conflicts if run.options.keep_edits else ():
        print(f"{paint('kept', 'yellow')} {drift.path} ({drift.cause})")
    for path in run.untracked:
        print(f"{'untracked' if run.options.write else 'would untrack'} {path}")
    counts = Counter(change.action for change in changes)
    parts = [f"{counts[a]} {done if run.options.write else 'to ' + a}" for a, done in _DONE.items() if counts[a]]
    summary = ", ".join([*parts, f"{len(unchanged(run))} unchanged"])
    print(f"{'Synced' if run.options.write else 'Dry run for'} {_targets(run)}: {summary}.")


def _targets(run: Run) -> str:
    return ", ".join(run.selection.active) or "no targets"


def _details(drift: Drift) -> list[str]:
    keys, specs = some(drift.keys, 8), some(drift.specs)
    return list(filter(None, (drift.cause, keys and f"keys: {keys}", specs and f"from: {specs}")))


def _print_drift(drift: Drift, with_diff: bool) -> None:
    print(f"{paint(drift.state, 'red')} {drift.path}")
    for line in (*_details(drift), f"fix: {drift.remedy}"):
        print(f"    {line}")
    if with_diff:
        print_diff(drift.diff)


def _print_removed(lines: list[str]) -> None:
    """Text that came from git may have been someone's edit, so it does not go unseen."""
    print_diff("\n".join(f"- {line}" for line in lines[:SHOWN_LINES]))
    if len(lines) > SHOWN_LINES:
        print(f"  and {len(lines) - SHOWN_LINES} more removed lines, all in the backup")
