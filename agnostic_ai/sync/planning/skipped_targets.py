"""A machine that lacks a target's plugin cannot tell what that target needs, so it removes none of it."""

from agnostic_ai.registry import get_target
from agnostic_ai.sync.desired.selection import Selection
from agnostic_ai.sync.state.ledger import Key
from agnostic_ai.sync.state.records import Records


def held_slots(records: Records, selection: Selection) -> set[Key]:
    """The recorded slots that may be a skipped target's. They stay on disk and in the records, unjudged."""
    if not selection.skipped:
        return set()
    written = records.ledger.records
    held = {key for key, record in written.items() if not set(selection.skipped).isdisjoint(record.targets)}
    folders = tuple(f"{folder}/" for name in selection.shared_targets if (folder := get_target(name).folder))
    return held | {key for key in records.lock.owned if key not in written and not key[0].startswith(folders)}
