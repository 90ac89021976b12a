"""Makes what `import` took sync's own, and keeps the user's originals for `clean` to give back."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.state_files import LEDGER
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.formats.markdown.blocks import defuse, without_go_output
from agnostic_ai.formats.text import decode, unix_lines
from agnostic_ai.model.outputs import BLOCK, FILE, Claim, OnDisk, is_entry
from agnostic_ai.sync.desired.wanted import Wanted
from agnostic_ai.sync.planning.undo import UndoLog
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import digest, markers_of, open_document
from agnostic_ai.sync.state.ledger import Displaced, Key, Ledger, Record, first_ledger
from agnostic_ai.sync.state.lockfile import LOCK
from agnostic_ai.sync.state.read_only import refuse_read_only
from agnostic_ai.sync.state.records import Records
from agnostic_ai.sync.state.written import Written


def _fresh_ledger(disk: Disk, foreign: Ledger, wanted: Wanted) -> Ledger:
    """Keeps only the records of what the source renders, which a sync would accept too.

    The lock does not list a copied checkout's personal outputs, which would otherwise pass for the user's own.
    """
    keys = {output.key for outputs in wanted.files.values() for output in outputs}
    records = {key: record for key, record in foreign.records.items() if key in keys}
    return first_ledger(disk.workspace)._replace(records=records, targets=foreign.targets)


class Adoption:
    """Planned when it is made, so that a file which cannot be edited stops the import before any write."""

    def __init__(self, disk: Disk, records: Records, wanted: Wanted, claims: Iterable[Claim]) -> None:
        if not records.is_ledger_native:  # A ledger that came with a checkout must not become trusted as a whole.
            records = records._replace(ledger=_fresh_ledger(disk, records.ledger, wanted))
        self.disk = disk
        self.records = records
        self.claims: dict[Key, Claim] = {}
        for claim in claims:
            self.claims.setdefault((claim.path, claim.slot), claim)
        self.files = {path: found for path, _ in self.claims if (found := disk.read(path))}
        self.owned = dict(records.ledger.records)
        self.wrapped: dict[str, bytes] = {}
        values = {key: self._value(claim) for key, claim in self.claims.items() if claim.path in self.files}
        refuse_read_only(disk, self.wrapped)
        self.taken = {key: value for key, value in values.items() if value is not ABSENT}
        for key, value in self.taken.items():
            claim = self.claims[key]
            record = self.owned.get(key) or Record(specs=claim.specs, targets=claim.targets, adopted=claim.is_kept)
            # People switch back and forth, so an earlier value is an edit again. A block is yet to be rewritten here.
            if claim.path not in self.wrapped:
                record = record._replace(digests=())
            self.owned[key] = record.with_digest(digest(value))
        self.undo_log = UndoLog(records, self.owned)
        for key in (key for key in self.taken if self.claims[key].is_users):
            self._keep_original(key, self.files[key[0]])

    def _value(self, claim: Claim) -> Any:
        """What the slot holds once the user's text has moved into it."""
        label, data = self.disk.label(claim.path), self.files[claim.path].data
        value = open_document(label, claim.slot, data).get(claim.slot)
        if claim.slot == FILE or is_entry(claim.slot) or not claim.is_users:
            return value
        saved, markers = decode(data, label), markers_of(claim.slot)
        if claim.slot == BLOCK and value is ABSENT:
            text = without_go_output(saved.text)
        else:
            text = markers.remove(saved.text, label)
        if not text.strip():
            return value
        own = defuse(unix_lines(text).strip("\n"))
        value = own if value is ABSENT else f"{own}\n\n{value}"
        self.wrapped[claim.path] = saved.encode(markers.put("", value, saved.newline, label))
        return value

    def _keep_original(self, key: Key, found: OnDisk) -> None:
        path, slot = key
        if path in self.wrapped:
            self.undo_log.note_write(path, self.disk.label(path), slot, found, self.wrapped[path], {}, drops_text=True)
        elif slot == FILE or is_entry(slot):
            self.undo_log.displaced[key] = Displaced(self.taken[key], found.mode)

    def apply(self, backups: Iterable[str] = ()) -> None:
        """Call it once the source is written. The records go first, so a kill leaves no block that looks edited."""
        if not self.files:
            return
        workspace, lock = self.disk.workspace, self.records.lock
        ledger = self.undo_log.written_into(self.records.ledger)
        ledger = ledger._replace(spare_backups=(*ledger.spare_backups, *backups))
        write_atomic(workspace.private_folder(workspace.state) / LEDGER, ledger.dump(workspace), 0o600, durable=True)
        Written(workspace).save(ledger, self.taken)
        if not workspace.is_global:
            # With these lines, a colleague's sync can finish the job if the import is committed first.
            public = {key for key in self.taken if key[0] in self.disk.git.tracked}
            adopted = {key for key in public if self.claims[key].is_users}
            if (after := lock._replace(owned=lock.owned | public, adopted=lock.adopted | adopted)) != lock:
                write_atomic(workspace.root / LOCK, after.dump())
        for path, data in self.wrapped.items():
            if self.disk.read_afresh(path) == self.files[path]:
                write_atomic(self.disk.locate(path), data, durable=True)
