"""Keys such as `version`, which a harness needs beside any hook, ours or the user's."""

from __future__ import annotations

from collections.abc import Sequence

from agnostic_ai.formats.address import ABSENT, canonical, lookup
from agnostic_ai.model.outputs import is_entry
from agnostic_ai.model.target import Hooks
from agnostic_ai.registry import get_target, is_installed
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import user_data
from agnostic_ai.sync.state.ledger import Key, Record
from agnostic_ai.sync.state.records import Records


def is_scaffold_in_use(disk: Disk, records: Records, key: Key, record: Record) -> bool:
    """Such a key stays while the user's own hooks need it, though ours have gone."""
    if record.adopted:
        return _scaffolded_hooks(key[1], record.targets) is not None
    return not record.is_optional and is_scaffold_beside_users_hooks(disk, records, key, record.targets)


def is_scaffold_beside_users_hooks(disk: Disk, records: Records, key: Key, targets: Sequence[str]) -> bool:
    path, slot = key
    if not is_entry(slot):
        return False
    found = disk.read(path)
    if found is None:
        return False
    hooks = _scaffolded_hooks(slot, targets)
    if hooks is None:
        return False
    rest = user_data(disk.label(path), found.data, records.slots.get(path, [])) or {}
    return lookup(rest, hooks.address) not in (ABSENT, {})


def _scaffolded_hooks(slot: str, targets: Sequence[str]) -> Hooks | None:
    for name in targets:
        if not is_installed(name):
            continue
        hooks = get_target(name).hooks
        if hooks and any(canonical([key]) == slot for key in hooks.scaffold):
            return hooks
    return None
