"""What earlier runs left to say about ownership."""

from __future__ import annotations

from typing import NamedTuple

from agnostic_ai.errors import bad_input
from agnostic_ai.sync.disk import Disk
from agnostic_ai.sync.ledger import Ledger, place_of, read_ledger
from agnostic_ai.sync.lockfile import LOCK, Lock, parse_lock


class Records(NamedTuple):
    lock: Lock
    ledger: Ledger
    has_ledger: bool
    is_ledger_native: bool  # this worktree wrote it, so no stranger did
    slots: dict[str, list[str]]  # by path, from both


def read_records(disk: Disk) -> Records:
    workspace, lock = disk.workspace, Lock()
    if not workspace.is_global:
        if not workspace.contains(workspace.root / LOCK) or (workspace.root / LOCK).is_symlink():
            raise bad_input("a link stands where the lock must be written", "remove the link", LOCK)
        if found := disk.read(LOCK):
            lock = parse_lock(found.data)
    ledger = read_ledger(workspace)
    slots: dict[str, list[str]] = {}
    for path, slot in sorted(lock.owned.union(ledger.records if ledger else ())):
        slots.setdefault(path, []).append(slot)
    is_native = ledger is not None and ledger.place == place_of(workspace)
    return Records(lock, ledger or Ledger(), ledger is not None, is_native, slots)
