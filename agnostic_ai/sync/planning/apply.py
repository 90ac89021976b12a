"""The last step of the pipeline. After a kill at any point each file is whole, and the next run finishes the job."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import suppress

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import TEMP_SUFFIX, write_atomic
from agnostic_ai.base.litter import remove_folder
from agnostic_ai.base.state_files import LEDGER
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.model.outputs import FILE, LINK_MODE
from agnostic_ai.sync.desired.ignoring import drop_abandoned_blocks
from agnostic_ai.sync.planning.plan import Change, Plan
from agnostic_ai.sync.state.backups import back_up, backups_folder
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import digest
from agnostic_ai.sync.state.ledger import Ledger
from agnostic_ai.sync.state.letter_case import rename_on_disk
from agnostic_ai.sync.state.lockfile import LOCK
from agnostic_ai.sync.state.read_only import refuse_read_only
from agnostic_ai.sync.state.records import Records
from agnostic_ai.sync.state.written import WRITTEN, Written


class Overtaken(Exception):
    """Another program changed a file after it was planned for."""


def apply(disk: Disk, records: Records, plan: Plan) -> dict[str, str]:
    """Make the changes. Returns where the backups went."""
    workspace = disk.workspace
    if is_done(disk, records, plan):
        return {}
    refuse_read_only(disk, (change.path for change in plan.changes))
    written = Written(workspace)
    workspace.private_folder(workspace.state)
    sweep(disk, records.ledger)
    backups = back_up(disk, {c.path: c.before for c in plan.changes if c.before and c.needs_backup})
    spare = [backups[c.path] for c in plan.changes if c.path in backups and c.only_displaces]
    plan = plan._replace(ledger=plan.ledger._replace(spare_backups=(*plan.ledger.spare_backups, *spare)))
    if plan.changes:
        write_atomic(workspace.state / LEDGER, _intent(records, plan).dump(workspace), 0o600)
    rename_on_disk(disk, plan.old_names)
    _make_all(disk, sorted(plan.changes, key=_order), plan.ledger.kept_folders)
    write_atomic(workspace.state / LEDGER, plan.ledger.dump(workspace), 0o600)
    written.save(plan.ledger, {verdict.key: verdict.wanted for verdict in plan.verdicts})
    drop_abandoned_blocks(disk)
    return backups


def is_done(disk: Disk, records: Records, plan: Plan) -> bool:
    """Whether applying the plan would write nothing, not even a record."""
    if plan.changes or plan.ledger != records.ledger or not records.is_ledger_native:
        return False
    return inputs.exists(Written(disk.workspace).file)


def make_changes_or_stop(disk: Disk, changes: Iterable[Change], kept_folders: tuple[str, ...]) -> None:
    try:
        _make_all(disk, changes, kept_folders)
    except Overtaken as changed:
        file = disk.label(str(changed))
        raise bad_input("another program changed this file meanwhile", "run the command again", file) from None


def _make_all(disk: Disk, changes: Iterable[Change], kept_folders: tuple[str, ...]) -> None:
    made: set[str] = set()
    for change in changes:
        _make(disk, change, kept_folders, made)


def _intent(records: Records, plan: Plan) -> Ledger:
    """The ledger while the writes are under way: it knows each slot's old content and its new."""
    known = dict(plan.ledger.records)
    for verdict in (verdict for change in plan.changes if change.path != LOCK for verdict in change.verdicts):
        record = known.get(verdict.key, verdict.record)
        if verdict.current is not ABSENT:
            known[verdict.key] = record._replace(digests=(*record.digests, digest(verdict.current)))
    originals = {**records.ledger.originals, **plan.ledger.originals}
    return plan.ledger._replace(records=known, originals=originals, pending=True)


def _order(change: Change) -> int:
    """Deletions make room, ignore blocks precede the personal files that they hide, and the lock goes last."""
    if change.path == LOCK:
        return 3
    if change.after is None:
        return 0
    if any(verdict.output and verdict.output.kind == "gitignore" for verdict in change.verdicts):
        return 1
    return 2


def _make(disk: Disk, change: Change, kept_folders: tuple[str, ...], made: set[str]) -> None:
    full = disk.locate(change.path)
    if disk.read_afresh(change.path) != change.before:
        raise Overtaken(change.path)
    if change.after is None:
        os.unlink(full)
        _prune(disk, os.path.dirname(change.path), kept_folders)
        made.clear()
        return
    if (folder := os.path.dirname(full)) not in made:
        os.makedirs(folder, exist_ok=True)
        made.add(folder)
    if change.mode == LINK_MODE:
        _link(full, os.fsdecode(change.after), disk.label(change.path))
        return
    is_shared = change.before is not None and not any(verdict.slot == FILE for verdict in change.verdicts)
    write_atomic(full, change.after, change.mode, durable=is_shared)


def _link(path: str, destination: str, label: str) -> None:
    with suppress(FileNotFoundError):
        os.unlink(path)
    try:
        os.symlink(os.path.normpath(destination), path, target_is_directory=True)
    except OSError as error:
        remedy = "allow links here (on Windows, with Developer Mode), or turn `sync.shared-skills` off"
        raise bad_input(f"cannot make a link ({error.strerror})", remedy, label) from None


def _prune(disk: Disk, folder: str, kept: tuple[str, ...]) -> None:
    with suppress(OSError):  # The first folder that is not empty ends the loop.
        while folder and folder not in kept and not os.path.samefile(disk.locate(folder), disk.workspace.root):
            remove_folder(disk.locate(folder))
            folder = os.path.dirname(folder)


def sweep(disk: Disk, ledger: Ledger) -> None:
    """Remove the temporary files of a run that was killed."""
    workspace = disk.workspace
    _remove_temporary([str(workspace.state)], f".{LEDGER}.")
    _remove_temporary([str(workspace.state)], f".{WRITTEN}.")
    _remove_temporary([str(workspace.local)], "..gitignore.")
    with suppress(OSError):
        newest = max(backups_folder(workspace).iterdir(), key=os.path.getmtime, default=None)
        if newest and (workspace.is_global or workspace.contains(newest)):
            _remove_temporary((folder for folder, _, _ in os.walk(newest)), ".")
    if ledger.pending:
        folders = {disk.follow(os.path.dirname(path) or ".") for path, _ in ledger.records} | {"."}
        inside = [folder for folder in folders if workspace.is_global or workspace.contains(workspace.root / folder)]
        _remove_temporary([*map(disk.locate, inside), str(workspace.source)], ".")


def _remove_temporary(folders: Iterable[str], prefix: str) -> None:
    for folder in folders:
        with suppress(OSError):
            for name in os.listdir(folder):
                if name.startswith(prefix) and name.endswith(TEMP_SUFFIX):
                    os.unlink(os.path.join(folder, name))
