"""The pipeline with nothing wanted: takes out what sync wrote, and gives back what that displaced."""

from __future__ import annotations

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import Findings, InputError
from agnostic_ai.base.files import locked
from agnostic_ai.base.git import GitError
from agnostic_ai.base.litter import names_in, remove_folder
from agnostic_ai.base.state_files import LEDGER, read_state
from agnostic_ai.base.workspace import Workspace
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.formats.markdown.blocks import without_header
from agnostic_ai.load import load, load_manifests
from agnostic_ai.model.outputs import BLOCK, FILE, PATTERNS, is_entry
from agnostic_ai.model.spec import Manifest
from agnostic_ai.source.manifest import GIT_EXCLUDE
from agnostic_ai.sync.desired.ignoring import drop_abandoned_blocks
from agnostic_ai.sync.desired.selection import Filters, Selection, select_targets
from agnostic_ai.sync.desired.unmanaged import is_unmanaged
from agnostic_ai.sync.desired.wanted import Wanted, gather
from agnostic_ai.sync.memory_index import remove_empty_index
from agnostic_ai.sync.planning.apply import make_changes_or_stop, sweep
from agnostic_ai.sync.planning.index_changes import forget_deleted
from agnostic_ai.sync.planning.plan import Change, drops_comments
from agnostic_ai.sync.planning.undo import former_value, reverted
from agnostic_ai.sync.planning.verdicts import EDITED, GONE, LEFTOVER, UNPROVEN, SlotJudge, Verdict
from agnostic_ai.sync.state.backups import back_up, backups_folder
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import Unmarked, digest, family, holds
from agnostic_ai.sync.state.ledger import Key, Ledger, Record
from agnostic_ai.sync.state.lockfile import LOCK
from agnostic_ai.sync.state.places import Places, folder_above_usual_place
from agnostic_ai.sync.state.records import Records, read_records

EVERY_TARGET = Selection((), (), None, False)


class Cleaning(NamedTuple):
    disk: Disk
    changes: list[Change]
    kept: list[Verdict]  # These were changed by hand, or are not shown to be sync's.
    warnings: list[str]
    remembered: set[str]  # This checkout's ledger holds the first content of these files.
    backups: dict[str, str] = {}


def run_clean(workspace: Workspace, write: bool, force: bool) -> Cleaning:
    with locked(workspace.source if workspace.is_global else workspace.root):
        judge, warnings = _judge(workspace)
        changes, kept, stranded = _plan(judge, force)
        disk, ledger = judge.disk, judge.records.ledger
        for path in sorted(stranded - {verdict.path for verdict in kept}):
            warnings.append(
                f"{disk.label(path)}: changed since sync replaced it, so its first content stays in a backup"
            )
        remembered = {path for path, _ in ledger.displaced}
        if not write:
            return Cleaning(disk, changes, kept, warnings, remembered)
        sweep(disk, ledger)
        backups = back_up(disk, {c.path: c.before for c in changes if c.before and c.needs_backup})
        make_changes_or_stop(disk, changes, (*ledger.kept_folders, disk.follow(str(workspace.source))))
        forget_deleted(disk, changes)
        drop_abandoned_blocks(disk)
        if not kept and not stranded:
            _remove_spare_backups(workspace, ledger)
        remove_empty_index(workspace)
        _remove_state(disk, ledger)
        return Cleaning(disk, changes, kept, warnings, remembered, backups)


def _judge(workspace: Workspace) -> tuple[SlotJudge, list[str]]:
    """A broken source must not keep anyone from leaving, so then the lock and the ledger alone serve."""
    disk, manifest, warnings = Disk(workspace), Manifest("", {}), []
    records = read_records(disk)
    try:
        manifest = load_manifests(workspace).personal
        source = load(workspace)
        disk = Disk(workspace, source.elsewhere)
        disk.claim_links(records.slots)
        selection = select_targets(workspace, source, records, Filters())
        wanted = gather(disk, records, source, selection)
        records = records.renamed(wanted.renamed)
        verdicts = SlotJudge(disk, records, wanted, selection, manifest).verdicts()
        records = records.with_proven(_shown_by_source(records, verdicts))
    except GitError:
        raise
    except InputError as error:
        warnings.append(f"{error.problems[0]}. Only the lock and the ledger say what to remove")
    places = Places(workspace, manifest)
    records = records.narrowed_to(lambda key: key in records.proven or _is_plausible(places, key))
    return SlotJudge(disk, records, Wanted(), EVERY_TARGET, manifest), warnings


def _is_plausible(places: Places, key: Key) -> bool:
    """Whether sync could have recorded this slot. It is asked of a ledger that was written somewhere else."""
    if key[0] == GIT_EXCLUDE:
        return family(key[1]) == PATTERNS
    return bool(places.owners(key[0])) or folder_above_usual_place(key[0]) is not None


def _shown_by_source(records: Records, verdicts: list[Verdict]) -> dict[Key, Record]:
    """Where there is no ledger, as in a fresh clone, equal bytes show that an output is as sync wrote it."""
    shown = {}
    for verdict in verdicts:
        if verdict.output and (records.owns(verdict.key) or not verdict.record.predates_sync):
            if verdict.are_same(verdict.current, verdict.wanted):
                shown[verdict.key] = verdict.record.with_digest(digest(verdict.current))
            elif verdict.state == EDITED and not records.owns(verdict.key):
                shown[verdict.key] = verdict.record
    return shown


def _plan(judge: SlotJudge, force: bool) -> tuple[list[Change], list[Verdict], set[str]]:
    """The changes, the outputs that stay, and the files whose first content cannot be given back."""
    disk, ledger = judge.disk, judge.records.ledger
    removed, kept = _sort_out(judge, force)
    values: dict[str, dict[str, Any]] = {}
    acted: dict[str, list[Verdict]] = {}
    for verdict in removed:
        values.setdefault(verdict.path, {})[verdict.slot] = _value_after(ledger, verdict)
        acted.setdefault(verdict.path, []).append(verdict)

    findings, changes = Findings(), []
    going = {path for path, slots in values.items() if slots.get(FILE) is ABSENT}
    for path, slot in ledger.displaced:
        with findings.collecting():
            if _can_come_back(judge, (path, slot), values.get(path, {}), going):
                values.setdefault(path, {})[slot] = former_value(ledger.displaced, (path, slot))
    for path, slots in values.items():
        with findings.collecting():
            changes.append(_change(judge, path, slots, acted.get(path, [])))
    findings.raise_errors()
    changes = list(filter(_has_effect, changes))
    # Deletions make room, and an ignore block outlasts the personal files that it hides.
    changes.sort(key=lambda c: (any(family(v.slot) == PATTERNS for v in c.verdicts), c.after is not None))
    if not disk.workspace.is_global and (lock := disk.read(LOCK)):
        changes.append(Change(LOCK, lock, None, None, []))
    stranded = {
        path
        for (path, slot), first in ledger.displaced.items()
        if slot not in values.get(path, ()) and not _is_in_place(judge, (path, slot), first.value)
    }
    return changes, kept, stranded


def _sort_out(judge: SlotJudge, force: bool) -> tuple[list[Verdict], list[Verdict]]:
    """The slots to remove, and those that stay although they may be sync's."""
    removed, kept = [], []
    for verdict in judge.verdicts():
        if _needs_nothing(judge.records.ledger, verdict):
            continue
        is_forced = force and verdict.state in (EDITED, UNPROVEN) and verdict.current is not ABSENT
        if verdict.state == LEFTOVER or is_forced:
            removed.append(verdict)
        else:
            kept.append(verdict)
    return removed, kept


def _needs_nothing(ledger: Ledger, verdict: Verdict) -> bool:
    """Whether the slot is gone, or is as it was before the first sync."""
    if verdict.state == GONE:
        return True
    if verdict.key in ledger.displaced:
        return verdict.state != LEFTOVER and holds(verdict.current, ledger.displaced[verdict.key].value)
    return verdict.record.predates_sync and verdict.slot != BLOCK


def _value_after(ledger: Ledger, verdict: Verdict) -> Any:
    if verdict.record.predates_sync and verdict.key not in ledger.displaced:
        # A clone cannot know which part of an imported file came first, so all of its text stays.
        return Unmarked(without_header(verdict.current)) or former_value(ledger.displaced, verdict.key)
    return former_value(ledger.displaced, verdict.key)


def _has_effect(change: Change) -> bool:
    if change.before is None:
        return change.after is not None
    return change.after != change.before.data or change.mode not in (None, change.before.mode)


def _is_in_place(judge: SlotJudge, key: Key, value: Any) -> bool:
    with suppress(InputError):
        return holds(judge.document(*key).get(key[1]), value)
    return False


def _can_come_back(judge: SlotJudge, key: Key, others: dict[str, Any], going: set[str]) -> bool:
    """Whether sync removed this slot's first content, and its place is free once the `going` files are deleted."""
    path, slot = key
    if judge.records.owns(key) or is_unmanaged(judge.disk, judge.manifest, path):
        return False
    if any(family(other) != family(slot) for other in (*others, *judge.records.slots.get(path, ()))):
        return False
    try:
        if judge.disk.writable(path) != path:
            return False
        if judge.disk.read(path) is None:
            judge.disk.check_room(path, going)
    except InputError:
        return False
    return judge.document(path, slot).get(slot) is ABSENT


def _change(judge: SlotJudge, path: str, values: dict[str, Any], verdicts: list[Verdict]) -> Change:
    ledger, before = judge.records.ledger, judge.disk.read(path)
    if FILE in values:
        original = None
    else:
        original = ledger.originals.get(path)
    after = reverted(judge.disk.label(path), before and before.data, values, original)
    modes = (ledger.displaced[path, slot].mode for slot in values if (path, slot) in ledger.displaced)
    if before is None or FILE in values:
        mode = next(modes, None)
    else:
        mode = None
    needs_backup = any(verdict.needs_backup or verdict.state != LEFTOVER for verdict in verdicts)
    if any(map(is_entry, values)) and drops_comments(path, before, after):
        needs_backup = True
    return Change(path, before, after, mode, verdicts, needs_backup)


def _remove_spare_backups(workspace: Workspace, ledger: Ledger) -> None:
    """What they hold is back in its place."""
    folder = backups_folder(workspace).resolve()
    for label in ledger.spare_backups:
        copy = (workspace.root / label.removeprefix("~/")).resolve()
        if copy.is_relative_to(folder) and workspace.has_unlinked(backups_folder(workspace)):
            with suppress(OSError):  # The first folder that is not empty ends the loop.
                copy.unlink()
                for parent in copy.parents[: len(copy.parts) - len(folder.parts)]:
                    remove_folder(parent)


def _remove_state(disk: Disk, ledger: Ledger) -> None:
    """Remove the ledger, and the hooks' caches and logs."""
    workspace = disk.workspace
    if not workspace.has_unlinked(workspace.state):
        return
    state = f"{disk.follow(str(workspace.state))}/"
    if workspace.is_global or not any(path.startswith(state) for path in disk.git.tracked):
        shutil.rmtree(workspace.state, ignore_errors=True)
    elif f"{state}{LEDGER}" not in disk.git.tracked:  # The folder came with the checkout, so it is not ours to empty.
        (workspace.state / LEDGER).unlink(missing_ok=True)
    # `local/` keeps ignoring itself while it holds anything new, such as personal memory or a backup.
    ignore = workspace.local / ".gitignore"
    if read_state(workspace, ignore) == b"*\n" and set(names_in(workspace.local)) - set(ledger.found_local) == {
        ignore.name
    }:
        ignore.unlink()
    if not ledger.found_local:
        _remove_if_empty(workspace.local)
    if not workspace.is_global and workspace.label(workspace.source) not in ledger.kept_folders:
        _remove_if_empty(workspace.source)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        remove_folder(folder)
