"""A machine that lacks a target's plugin cannot tell what that target needs, so it removes none of it."""

import posixpath

from agnostic_ai.model.outputs import BLOCK
from agnostic_ai.sync.desired.selection import Selection
from agnostic_ai.sync.state.ledger import Key
from agnostic_ai.sync.state.places import Places
from agnostic_ai.sync.state.records import Records


def held_slots(records: Records, selection: Selection, places: Places) -> set[Key]:
    """The recorded slots that may be a skipped target's. They stay on disk and in the records, unjudged."""
    if not selection.skipped:
        return set()
    written = records.ledger.records
    held = {key for key, record in written.items() if not set(selection.skipped).isdisjoint(record.targets)}
    # The lock does not say whose a slot is, so in a fresh clone its place decides.
    unrecorded = records.lock.owned - written.keys()
    return held | {key for key in unrecorded if _possible_owners(places, key).isdisjoint(selection.shared_targets)}


def _possible_owners(places: Places, key: Key) -> set[str]:
    path, slot = key
    owners = set(places.owners(path))
    if slot == BLOCK:  # An instruction file may be in any folder.
        owners.update(places.owners(posixpath.basename(path)))
    return owners
