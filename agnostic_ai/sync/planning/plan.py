"""The third step of the pipeline: verdicts to the bytes that each file must get, and the records that follow."""

from __future__ import annotations

import os
from itertools import groupby
from typing import NamedTuple

from agnostic_ai.base.errors import Findings
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.formats.markdown.blocks import without_go_output
from agnostic_ai.model.outputs import BLOCK, FILE, PATTERNS, Output
from agnostic_ai.sync.planning.undo import UndoLog
from agnostic_ai.sync.planning.verdicts import (
    EDITED,
    FINE,
    FOREIGN,
    GONE,
    LEFTOVER,
    MISSING,
    STALE,
    UNPROVEN,
    SlotJudge,
    Verdict,
)
from agnostic_ai.sync.state.disk import OnDisk
from agnostic_ai.sync.state.documents import as_checked_in, digest
from agnostic_ai.sync.state.ledger import Key, Ledger, Record, first_ledger
from agnostic_ai.sync.state.lockfile import LOCK, Lock


class Change(NamedTuple):
    path: str
    before: OnDisk | None
    after: bytes | None  # None deletes the file
    mode: int | None
    verdicts: list[Verdict]  # the slots that change
    needs_backup: bool = False
    only_displaces: bool = False  # the backup holds nothing that `clean` would not give back

    @property
    def action(self) -> str:
        return "delete" if self.after is None else "update" if self.before else "create"


class Plan(NamedTuple):
    verdicts: list[Verdict]
    changes: list[Change]  # with edited and foreign slots overwritten, unless they are kept
    ledger: Ledger  # once the changes are made

    @property
    def conflicts(self) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.state in (EDITED, FOREIGN)]


def make_plan(judge: SlotJudge, verdicts: list[Verdict], keep_edits: bool = False) -> Plan:
    acting = {MISSING, STALE, LEFTOVER} | (set() if keep_edits else {EDITED, FOREIGN})
    findings, changes = Findings(), []
    records = _next_records(judge, verdicts, acting)
    undo_log = UndoLog(
        judge.records, records, (verdict.key for verdict in verdicts if verdict.state in (GONE, UNPROVEN))
    )
    for path, group in groupby((v for v in verdicts if v.state in acting), lambda verdict: verdict.path):
        with findings.collecting():
            changes.append(_change(judge, path, list(group), undo_log))
    going = {change.path for change in changes if change.after is None}
    for change in changes:
        if change.action == "create":
            with findings.collecting():
                judge.disk.check_room(change.path, going)
    findings.raise_errors()

    workspace, ledger = judge.disk.workspace, judge.records.ledger
    if not workspace.is_global and (lock := _lock_change(judge, _next_lock(judge, verdicts, acting), records)):
        changes.append(lock)
    if not judge.records.has_ledger:
        ledger = first_ledger(workspace)
    ledger = undo_log.written_into(ledger)._replace(
        kept_folders=tuple(sorted({*ledger.kept_folders, *_empty_folders(judge, changes)})),
        targets=judge.selection.shared_targets if workspace.is_global and judge.selection.is_detected else (),
        pending=False,
    )
    return Plan(verdicts, changes, ledger)


def _change(judge: SlotJudge, path: str, verdicts: list[Verdict], undo_log: UndoLog) -> Change:
    before, slot = judge.disk.read(path), verdicts[0].slot
    edits = {verdict.slot: verdict.wanted for verdict in verdicts}
    document, moved = judge.document(path, slot), []
    if any(verdict.output and verdict.output.ordered for verdict in verdicts):
        # Adding one ordered entry moves those that must follow it. One that the user's edit keeps stays put.
        ordered = [out for out in judge.wanted.files[path] if out.ordered]
        moved = [out for out in ordered if out.slot in edits or document.get(out.slot) == out.value]
        edits |= {output.slot: output.value for output in moved}
    after = document.edited(edits, tuple(output.slot for output in moved))
    mode = verdicts[0].output.mode if verdicts[0].output else None
    if before is None and not undo_log.displaced:
        return Change(path, before, after, mode, verdicts)

    displacing = [v for v in verdicts if v.state == FOREIGN or (v.record.predates_sync and v.state != MISSING)]
    taken = {v.slot: v.current for v in displacing if v.slot != BLOCK and v.key not in undo_log.displaced}
    is_first_block = slot in (BLOCK, PATTERNS) and verdicts[0].current is ABSENT
    is_replaced = before is not None and (path in judge.wanted.superseded or (slot == BLOCK and _has_go_output(before)))
    drops_text = is_first_block and is_replaced
    after = undo_log.note_write(path, judge.disk.label(path), slot, before, after, taken, drops_text)
    has_more = any(v.state == EDITED or (v.needs_backup and v.slot not in taken) for v in verdicts)
    needs_backup = before is not None and bool(taken or drops_text or has_more)
    return Change(path, before, after, mode, verdicts, needs_backup, not has_more)


def _has_go_output(found: OnDisk) -> bool:
    text = found.data.decode("utf-8-sig", "replace")
    return without_go_output(text) != text


def _next_records(judge: SlotJudge, verdicts: list[Verdict], acting: set[str]) -> dict[tuple[str, str], Record]:
    records = dict(judge.records.ledger.records)
    for verdict in verdicts:
        if verdict.output and (verdict.state == FINE or verdict.state in acting):
            record = verdict.record.with_digest(digest(verdict.output.value))
            record = record._replace(adopted=True) if verdict.state == FOREIGN else record
            if (record.specs, record.targets) != (verdict.output.specs, verdict.output.targets):
                record = record._replace(specs=verdict.output.specs, targets=verdict.output.targets)
            records[verdict.key] = record
        elif verdict.state in (GONE, UNPROVEN, *acting):
            records.pop(verdict.key, None)
    return records


def _next_lock(judge: SlotJudge, verdicts: list[Verdict], acting: set[str]) -> frozenset[tuple[str, str]]:
    """What the manifest wants, less the user's content that still stands in its way, plus leftovers still there."""
    old, states = judge.records.lock.owned, {verdict.key: verdict.state for verdict in verdicts}

    def is_ours(key: tuple[str, str]) -> bool:
        if key not in states:  # filtered out of this run
            return key in old or key in judge.records.ledger.records or judge.disk.read(key[0]) is None
        return states[key] != FOREIGN or FOREIGN in acting

    wanted = {output.key for outputs in judge.wanted.files.values() for output in outputs}
    waiting = {key for key in old - wanted if key not in states or (states[key] == EDITED and EDITED not in acting)}
    return frozenset(filter(is_ours, judge.wanted.locked)) | waiting


def _lock_change(judge: SlotJudge, owned: frozenset[Key], records: dict[Key, Record]) -> Change | None:
    old = judge.records.lock
    adopted = old.adopted | {key for key in owned - old.owned if key in records and records[key].adopted}
    lock = Lock(owned, judge.selection.shared_targets if judge.selection.is_detected else (), adopted)
    before, data = judge.disk.read(LOCK), lock.dump()
    if before and as_checked_in(before.data) == data:
        return None
    output = Output(LOCK, FILE, data, "lock", (), (judge.manifest.file,))
    verdict = Verdict(LOCK, FILE, STALE if before else MISSING, before.data if before else ABSENT, output, Record())
    if before is None:
        judge.disk.check_room(LOCK, set())
    return Change(LOCK, before, data, None, [verdict])


def _empty_folders(judge: SlotJudge, changes: list[Change]) -> list[str]:
    """The user's folders that are about to get their first file."""
    nearest = set()
    for folder in {os.path.dirname(change.path) for change in changes if change.action == "create"}:
        while folder and not os.path.isdir(judge.disk.locate(folder)):
            folder = os.path.dirname(folder)
        nearest.add(folder)
    return [folder for folder in nearest if folder and not os.listdir(judge.disk.locate(folder))]
