"""A run as JSON, and its notes as a few lines."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from agnostic_ai.model.outputs import NOTE, Note
from agnostic_ai.sync.planning.plan import Change
from agnostic_ai.sync.planning.verdicts import EDITED, FOREIGN, UNPROVEN
from agnostic_ai.sync.report.drift import Drift, find_drift
from agnostic_ai.sync.run import Run

Json = dict[str, Any]


def group_notes(notes: Iterable[Note]) -> list[list[Note]]:
    """Notes that differ only in their spec."""
    groups: dict[Note, list[Note]] = {}
    for note in notes:
        groups.setdefault(note._replace(spec=""), []).append(note)
    return list(groups.values())


def unchanged(run: Run) -> list[str]:
    busy = {change.path for change in run.plan.changes} | {verdict.path for verdict in run.plan.conflicts}
    return list(dict.fromkeys(v.path for v in run.plan.verdicts if v.output and v.path not in busy))


def as_json(run: Run, with_diffs: bool) -> Json:
    report: Json = {
        "targets": run.selection.active,
        "writes": [],
        "skipped": [],
        "errors": [],
        "warnings": [],
        "notes": [],
    }
    if run.options.check:
        report["writes"] = [_drift_json(drift, with_diffs) for drift in find_drift(run)]
    else:
        _add_changes(report, run, with_diffs)
    if run.made_executable:
        report["made_executable"] = run.made_executable
    for action, paths in (("skip", unchanged(run)), ("ignored", run.skipped), ("unmanaged", run.wanted.unmanaged)):
        report["skipped"] += [_left_json(run, path, action) for path in sorted(paths)]
    for note, way_on in run.failures:
        report["errors"].append({"target": note.target, "message": f"{note}; {way_on}"})
    for warning in run.source.warnings:
        report["warnings"].append({"target": "", "kind": "source", "count": 1, "message": str(warning)})
    for group in group_notes(run.notes):
        if group[0].level == NOTE:
            report["notes"].append(note_json(group))
        else:
            report["warnings"].append(note_json(group))
    return report


def _add_changes(report: Json, run: Run, with_diffs: bool) -> None:
    if not (run.is_stopped and run.options.write):
        report["writes"] = [_change_json(run, change, with_diffs) for change in run.plan.changes]
    report["skipped"] = [_drift_json(drift, with_diffs) for drift in find_drift(run, (UNPROVEN,))]
    if run.options.force:
        return
    for drift in find_drift(run, (EDITED, FOREIGN)):
        report["skipped"].append(_drift_json(drift, with_diffs))
        if not run.options.keep_edits:
            message = f"{drift.path}: {drift.cause}; {drift.remedy}"
            report["errors"].append({"target": _first(drift.targets), "message": message})


def _first(targets: list[str]) -> str:
    return next(iter(targets), "")


def note_json(group: list[Note]) -> Json:
    first = group[0]
    fields = {"target": first.target, "kind": first.kind, "count": len(group), "message": first.message}
    return fields | {"field": first.field, "specs": [note.spec for note in group if note.spec]}


def _file_json(path: str, action: str, size: int, targets: list[str], specs: Iterable[str]) -> Json:
    main = {"target": _first(targets), "path": path, "action": action, "bytes": size}
    return main | {"targets": targets, "specs": list(dict.fromkeys(specs))}


def _drift_json(drift: Drift, with_diff: bool) -> Json:
    size = sum(len(verdict.wanted) for verdict in drift.verdicts if isinstance(verdict.wanted, bytes))
    entry = _file_json(drift.path, drift.state, size, drift.targets, drift.specs)
    entry |= {"keys": drift.keys, "remedy": drift.remedy}
    if with_diff or drift.state == EDITED:
        entry["diff"] = drift.diff
    return entry


def _change_json(run: Run, change: Change, with_diff: bool) -> Json:
    drift = Drift(run.disk.label(change.path), "", change.verdicts, "", "")
    entry = _file_json(drift.path, change.action, len(change.after or b""), drift.targets, drift.specs)
    if change.path in run.backups:
        entry["backup"] = run.backups[change.path]
    if with_diff:
        entry["diff"] = drift.diff
    return entry


def _left_json(run: Run, path: str, action: str) -> Json:
    outputs = run.wanted.files.get(path, [])
    size = 0
    if outputs and (found := run.disk.read(path)):
        size = len(found.data)
    targets = sorted({target for output in outputs for target in output.targets})
    specs = (spec for output in outputs for spec in output.specs)
    return _file_json(run.disk.label(path), action, size, targets, specs)
