"""What earlier runs left to say about ownership."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.personal import main_checkout
from agnostic_ai.base.state_files import LEDGER, place_of
from agnostic_ai.model.outputs import PATTERNS
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.ledger import Key, Ledger, Record, read_ledger
from agnostic_ai.sync.state.lockfile import LOCK, Lock, parse_lock


class Records(NamedTuple):
    lock: Lock
    ledger: Ledger
    has_ledger: bool
    is_ledger_native: bool  # This worktree wrote the ledger, so no stranger did.
    slots: dict[str, list[str]]  # These are the slots of the lock and the ledger, by path.
    proven: frozenset[Key] = frozenset()  # This run's own look at the tree shows that these are generated.

    def owns(self, key: Key) -> bool:
        return key in self.ledger.records or key in self.lock.owned

    def vouches_for(self, key: Key) -> bool:
        """Whether the record of this slot cannot have come from a stranger."""
        return key in self.proven or (self.is_ledger_native and key in self.ledger.records)

    def narrowed_to(self, is_plausible: Callable[[Key], bool]) -> "Records":
        """The records without what a stranger could have planted in the ledger, which this run will make its own."""
        if self.is_ledger_native or not self.has_ledger:
            return self
        records = {key: record for key, record in self.ledger.records.items() if is_plausible(key)}
        displaced = {key: value for key, value in self.ledger.displaced.items() if is_plausible(key)}
        originals = {path: value for path, value in self.ledger.originals.items() if is_plausible((path, PATTERNS))}
        ledger = self.ledger._replace(records=records, displaced=displaced, originals=originals)
        return self._replace(ledger=ledger, slots=_by_path(self.lock.owned.union(records)))

    def renamed(self, old_names: Mapping[str, str]) -> "Records":
        """With all that is recorded under each old name under the new one."""
        if not old_names:
            return self
        new_names = {old: new for new, old in old_names.items()}

        def moved(key: Key) -> Key:
            return new_names.get(key[0], key[0]), key[1]

        lock = self.lock._replace(
            owned=frozenset(map(moved, self.lock.owned)), adopted=frozenset(map(moved, self.lock.adopted))
        )
        ledger = self.ledger._replace(
            records={moved(key): record for key, record in self.ledger.records.items()},
            displaced={moved(key): value for key, value in self.ledger.displaced.items()},
            originals={new_names.get(path, path): value for path, value in self.ledger.originals.items()},
        )
        return self._replace(lock=lock, ledger=ledger, slots=_by_path(lock.owned.union(ledger.records)))

    def with_locked(self, keys: Iterable[Key]) -> "Records":
        lock = self.lock._replace(owned=self.lock.owned.union(keys))
        return self._replace(lock=lock, slots=_by_path(lock.owned.union(self.ledger.records)))

    def with_proven(self, found: Mapping[Key, Record]) -> "Records":
        if not found:
            return self
        ledger = self.ledger._replace(records={**self.ledger.records, **found})
        slots = _by_path(self.lock.owned.union(ledger.records))
        return self._replace(ledger=ledger, slots=slots, proven=self.proven.union(found))


def read_records(disk: Disk) -> Records:
    workspace, lock = disk.workspace, Lock()
    if not workspace.is_global:
        if not workspace.contains(workspace.root / LOCK) or inputs.is_link(workspace.root / LOCK):
            raise bad_input("a link stands where the lock must be written", "remove the link", LOCK)
        if found := disk.read(LOCK):
            lock = parse_lock(found.data)
    ledger = read_ledger(workspace)
    is_native = ledger is not None and ledger.place == place_of(workspace)
    if ledger and not is_native and _is_ledger_tracked(disk):
        ledger = None  # Sync never lets git have its ledger, so this one is a stranger's.
    slots = _by_path(lock.owned.union((ledger or Ledger()).records))
    if not workspace.is_global:
        disk.claim_links(slots)
    return Records(lock, ledger or Ledger(), ledger is not None, is_native, slots)


def _is_ledger_tracked(disk: Disk) -> bool:
    workspace = disk.workspace
    return not workspace.is_global and Boundary(workspace, disk.git).is_tracked(workspace.state / LEDGER)


def from_main_checkout(disk: Disk, records: Records, ignored: frozenset[str]) -> dict[Key, Record]:
    """A harness copies the ignored outputs into a new worktree, but not the ledger that explains them."""
    git = disk.git
    if records.has_ledger or not ignored or not git.is_linked_worktree:
        return {}
    main = main_checkout(disk.workspace)
    ledger = read_ledger(main)
    if ledger is None or ledger.place != place_of(main):
        return {}
    return {key: record._replace(inherited=False) for key, record in ledger.records.items() if key[0] in ignored}


def _by_path(keys: Iterable[Key]) -> dict[str, list[str]]:
    slots: dict[str, list[str]] = {}
    for path, slot in sorted(keys):
        slots.setdefault(path, []).append(slot)
    return slots
