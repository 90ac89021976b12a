"""What it takes to give each file back as it was before sync touched it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from agnostic_ai.formats.address import ABSENT
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.outputs import FILE, OnDisk
from agnostic_ai.sync.state.documents import Unmarked, digest, family, holds, markers_of, open_document
from agnostic_ai.sync.state.ledger import Displaced, Key, Ledger, Original, Record
from agnostic_ai.sync.state.records import Records


def former_value(displaced: Mapping[Key, Displaced], key: Key) -> Any:
    if key not in displaced:
        return ABSENT
    if displaced[key].is_unmarked:
        return Unmarked(displaced[key].value)
    return displaced[key].value


def reverted(label: str, data: bytes | None, values: Mapping[str, Any], original: Original | None) -> bytes | None:
    """The file with its slots set back to these values, and in its first layout if nobody has changed it since."""
    if values:
        document = open_document(label, next(iter(values)), data)
        edits = {
            s: value for s, value in values.items() if isinstance(value, Unmarked) or not holds(document.get(s), value)
        }
        if edits:
            data = document.edited(edits)
    if original and original.residue == _residue(data):
        return original.data.encode("latin-1", "replace")
    return data


class UndoLog:
    """Notes what each write displaces, so that `clean` gives the same file after the write as before it."""

    def __init__(self, old: Records, records: Mapping[Key, Record], disowned: Iterable[Key] = ()) -> None:
        """`records` are those after the writes. The `disowned` slots were deleted or taken over by the user."""
        self.old = old
        self.records = records
        self.originals = dict(old.ledger.originals)
        self.displaced = dict(old.ledger.displaced)
        self.disowned = frozenset(disowned)
        for key in self.disowned:
            self.displaced.pop(key, None)
        self.slots: dict[str, list[str]] = {}
        for path, slot in records:
            self.slots.setdefault(path, []).append(slot)

    def note_write(
        self,
        path: str,
        label: str,
        slot: str,
        before: OnDisk | None,
        after: bytes | None,
        taken: Mapping[str, Any],
        drops_text: bool,
    ) -> bytes | None:
        """`taken` has the slots that lose their first content; `drops_text` says that text outside the block goes.

        Returns the bytes to write: `after`, or the file's first layout once nothing of ours is left in it.
        """
        first = None
        if slot != FILE:
            values = {name: value for name, value in self.values_before_sync(path, slot).items() if name not in taken}
            first = reverted(label, before and before.data, values, self.originals.pop(path, None))
        if before:
            self.displaced |= {(path, name): Displaced(value, before.mode) for name, value in taken.items()}
        if before and drops_text:
            text = _dropped(label, slot, before.data, after)
            if earlier := self.displaced.get((path, slot)):
                text = f"{earlier.value}\n{text}"
            self.displaced[path, slot] = Displaced(text, before.mode, is_unmarked=True)
        if first is None:
            return after
        residue = reverted(label, after, self.values_before_sync(path, slot), None)
        if residue == after and path not in self.slots and not any(key[0] == path for key in self.displaced):
            return first
        if residue != first:
            self.originals[path] = Original(_residue(residue), first.decode("latin-1"))
        return after

    def values_before_sync(self, path: str, like: str) -> dict[str, Any]:
        """The value that each of our slots in the file had. One that sync found and never changed is left out."""
        slots = [*self.old.slots.get(path, ()), *self.slots.get(path, ())]
        slots += [slot for other, slot in self.displaced if other == path]
        return {
            slot: former_value(self.displaced, (path, slot))
            for slot in slots
            if family(slot) == family(like) and not self.is_as_found((path, slot))
        }

    def is_as_found(self, key: Key) -> bool:
        record = self.records.get(key)
        return key in self.disowned or (record is not None and record.predates_sync and key not in self.displaced)

    def written_into(self, ledger: Ledger) -> Ledger:
        needed = {*self.slots, *(path for path, _ in self.displaced)}
        originals = {path: original for path, original in self.originals.items() if path in needed}
        return ledger._replace(records=self.records, originals=originals, displaced=self.displaced)


def _residue(data: bytes | None) -> str:
    return digest(data) if data else ""


def _dropped(label: str, slot: str, before: bytes, after: bytes | None) -> str:
    from difflib import SequenceMatcher

    old, new = (
        markers_of(slot).remove(read_text(data or b"", label), label).splitlines(True) for data in (before, after)
    )
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return "".join(line for step, start, end, _, _ in steps if step != "equal" for line in old[start:end])
