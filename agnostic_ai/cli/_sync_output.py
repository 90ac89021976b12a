"""A run of the pipeline, for a person or for GitHub to read."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator

from agnostic_ai.base.errors import own_command
from agnostic_ai.base.spelling import count, some
from agnostic_ai.cli._console import annotate, error, paint, print_diff, tell, warn
from agnostic_ai.model.grants import GRANTS
from agnostic_ai.model.outputs import CONFLICT, NOTE, PATTERNS, Note
from agnostic_ai.sync.planning.plan import Change
from agnostic_ai.sync.planning.verdicts import EDITED, FOREIGN, STALE, UNPROVEN
from agnostic_ai.sync.report.diffs import removed_lines, removed_other_side, unified
from agnostic_ai.sync.report.drift import Drift, find_drift
from agnostic_ai.sync.report.summary import group_notes, unchanged
from agnostic_ai.sync.run import Run

LISTED_FILES = 40
LISTED_KEYS = 8
LISTED_SPECS = 3
SHOWN_LINES = 10
_DONE = {"create": "created", "update": "updated", "delete": "deleted"}


def print_notes(run: Run, verbosity: int) -> None:
    """Verbosity is -1 for `-q`, 0, or 1 for `-v`."""
    for note, way_on in run.failures:
        error(f"{note}; {way_on}")
    if verbosity >= 0:
        for line in note_lines(run, verbosity):
            tell(line)


def note_lines(run: Run, verbosity: int) -> list[str]:
    """The warnings and notes that do not stop the run."""
    lines = []
    if run.selection.is_detected:
        lines.append(f"The manifest names no `targets`, so sync uses {', '.join(run.selection.shared_targets)}.")
    lines.extend(_warning(str(problem)) for problem in run.source.warnings)
    failed = {note for note, _ in run.failures}
    notes = [note for note in run.notes if note not in failed and note.level != CONFLICT]
    lines.extend(_losses([note for note in notes if note.level != NOTE], verbosity))
    plain = [note for note in notes if note.level == NOTE]
    if verbosity or run.source.personal.manifest.get("sync", "dropped-summary"):
        lines.extend(f"note: {note}" for note in plain)
    elif plain:
        lines.append(_note_count(plain))
    return lines


def _warning(text: str) -> str:
    return f"{paint('warning:', 'yellow', sys.stderr)} {text}"


def _note_count(notes: list[Note]) -> str:
    counts = Counter(note.target for note in notes)
    by_target = ", ".join(f"{target} {number}" for target, number in sorted(counts.items()))
    return f"Not all of the source carries over as written: -v shows {count(len(notes), 'note')} ({by_target})."


def _losses(notes: list[Note], verbosity: int) -> Iterator[str]:
    """One line for all the harnesses that lose the same thing."""
    targets_by_loss: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for group in group_notes(notes):
        specs = tuple(note.spec for note in group)
        targets_by_loss.setdefault((group[0].message, specs), []).append(group[0].target)
    for (message, specs), targets in targets_by_loss.items():
        line = message
        if names := some(dict.fromkeys(targets), len(targets)):
            line = f"{names}: {line}"
        if files := some(specs, len(specs) if verbosity else LISTED_SPECS):
            line = f"{line} ({files})"
        yield _warning(line)


def print_check(run: Run, drifts: list[Drift], verbosity: int, with_diffs: bool) -> None:
    for drift in drifts:
        _print_drift(drift, with_diffs or (drift.state == EDITED and verbosity >= 0))
    if drifts:
        print(f"{count(len({drift.path for drift in drifts}), 'file')} out of sync.{_skipped(run)}")
    elif verbosity >= 0:
        print(in_sync_line(run))


def in_sync_line(run: Run) -> str:
    return f"In sync: {count(len(unchanged(run)), 'file')} for {_targets(run)}.{_skipped(run)}"


def _skipped(run: Run) -> str:
    if not run.skipped:
        return ""
    return f" Skipped {count(len(run.skipped), 'ignored file')}, which a checkout lacks."


def left_out_lines(nested: list[str]) -> list[str]:
    if not nested:
        return []
    names = some(nested, LISTED_FILES)
    return [f"Left out {count(len(nested), 'nested project')}, which --recursive checks too: {names}."]


def print_annotations(run: Run, drifts: list[Drift]) -> None:
    prefix = "" if run.disk.workspace.is_global else run.disk.git.prefix
    for drift in drifts:
        annotate("error", f"{drift.state}: " + "; ".join([*_details(drift), drift.remedy]), prefix + drift.path)
    for note, way_on in run.failures:
        annotate("error", f"{note}; {way_on}", note.spec and prefix + note.spec)


def _print_new_grants(run: Run, changes: list[Change]) -> None:
    written = [verdict.output for change in changes for verdict in change.verdicts if verdict.output]
    targets = sorted({target for output in written if output.kind == GRANTS for target in output.targets})
    if not targets:
        return
    command = own_command("grants", run.disk.workspace.is_global)
    tell(f"The builtins get grants in {', '.join(targets)}: `{command}` shows them, and `grants: false` ends them.")


def print_changes(run: Run, verbosity: int, with_diffs: bool) -> None:
    conflicts = []
    if not run.options.force:
        conflicts = find_drift(run, (EDITED, FOREIGN))
    blocked: set[str] = set()
    if run.is_stopped:
        for drift in conflicts:
            _print_drift(drift, verbosity >= 0)
            blocked.update(verdict.path for verdict in drift.verdicts)
        if run.options.write:
            error("stopped; nothing was written")
            return
    for drift in find_drift(run, (UNPROVEN,)):
        warn(f"{drift.path} stays: it was {drift.cause}; delete it if it is not yours")
    if verbosity < 0:
        return
    changes = sorted((change for change in run.plan.changes if change.path not in blocked), key=lambda c: c.path)
    _print_files(run, changes, verbosity, with_diffs)
    _print_kept_and_untracked(run, conflicts)
    if run.made_executable:
        print(f"marked executable in git: {some(run.made_executable, LISTED_SPECS)}")
    _print_new_grants(run, changes)
    print(summary_line(run, changes, run.options.write))


def _print_files(run: Run, changes: list[Change], verbosity: int, with_diffs: bool) -> None:
    lists_all = verbosity or not run.options.write or len(changes) <= LISTED_FILES
    for change in changes:
        label = run.disk.label(change.path)
        if lists_all or change.action == "delete" or change.path in run.backups:
            print(_change_line(run, change))
        if with_diffs:
            print_diff(unified(label, change.before and change.before.data, change.after))
        elif change.needs_backup and change.verdicts[0].slot != PATTERNS:
            stale = [verdict for verdict in change.verdicts if verdict.state == STALE]
            removed = [line for verdict in stale for line in removed_lines(verdict, label)]
            if change.path in run.disk.conflicted:
                removed += [line for line in removed_other_side(change, label) if line not in removed]
            _print_removed(removed)


def _change_line(run: Run, change: Change) -> str:
    word = _DONE[change.action]
    if not run.options.write:
        word = f"would {change.action}"
    colour = "red" if change.action == "delete" else "green"
    line = f"{paint(word, colour)} {run.disk.label(change.path)}"
    if change.path in run.backups:
        line += f" (backup: {run.backups[change.path]})"
    return line


def _print_kept_and_untracked(run: Run, conflicts: list[Drift]) -> None:
    if run.options.keep_edits:
        for drift in conflicts:
            print(f"{paint('kept', 'yellow')} {drift.path} ({drift.cause})")
    for path in run.untracked:
        if run.options.write:
            print(f"untracked {path}")
        else:
            print(f"would untrack {path}")


def summary_line(run: Run, changes: list[Change], is_written: bool) -> str:
    counts = Counter(change.action for change in changes)
    actions = [action for action in _DONE if counts[action]]
    if is_written:
        opening = "Synced"
        parts = [f"{counts[action]} {_DONE[action]}" for action in actions]
    else:
        opening = "Dry run for"
        parts = [f"{counts[action]} to {action}" for action in actions]
    parts.append(f"{len(unchanged(run))} unchanged")
    return f"{opening} {_targets(run)}: {', '.join(parts)}."


def _targets(run: Run) -> str:
    return ", ".join(run.selection.active) or "no targets"


def _details(drift: Drift) -> list[str]:
    details = []
    if drift.cause:
        details.append(drift.cause)
    if keys := some(drift.keys, LISTED_KEYS):
        details.append(f"keys: {keys}")
    if specs := some(drift.specs, LISTED_SPECS):
        details.append(f"from: {specs}")
    return details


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
