"""Makes what `import` took sync's own, and keeps the user's originals for `clean` to give back."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from agnostic_ai.errors import InputError, bad_input
from agnostic_ai.files import read_bytes, write_atomic
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.formats.blocks import defuse, without_go_output
from agnostic_ai.formats.text import decode, unix_lines
from agnostic_ai.render.outputs import BLOCK, FILE, is_entry
from agnostic_ai.sync.disk import Disk, OnDisk
from agnostic_ai.sync.documents import digest, family, open_document
from agnostic_ai.sync.ledger import LEDGER, Record, place_of
from agnostic_ai.sync.lockfile import LOCK
from agnostic_ai.sync.records import Records
from agnostic_ai.workspace import Workspace

ORIGINALS = "imported.json"
FORMAT = 1


class Claim(NamedTuple):
    """A slot whose content the source now holds. A block's claim covers the text around it too."""

    path: str
    slot: str
    targets: tuple[str, ...]
    is_users: bool = True  # False for an output, edited or not: `clean` has nothing to give back
    specs: tuple[str, ...] = ()


class _Original(NamedTuple):
    data: str  # the file as the user would have it without us, as Latin-1
    mode: int
    residue: str  # the digest of what removing all of ours leaves; empty if that is nothing
    taken: dict[str, Any]  # by slot: an entry's value, or a block's text


class Handover:
    """Planned when it is made, so that a file which cannot be edited stops the import before any write."""

    def __init__(self, disk: Disk, records: Records, claims: Iterable[Claim]) -> None:
        self.disk = disk
        self.records = records
        self.originals = _read_originals(disk.workspace)
        self.owned = dict(records.ledger.records)
        self.wrapped: dict[str, bytes] = {}
        self.claims: dict[str, dict[str, Claim]] = {}
        for claim in claims:
            self.claims.setdefault(claim.path, {}).setdefault(claim.slot, claim)
        self.files = {path: found for path in self.claims if (found := disk.read(path))}
        for path, found in self.files.items():
            self._plan(path, found, list(self.claims[path].values()))

    def _plan(self, path: str, found: OnDisk, claims: list[Claim]) -> None:
        label, first = self.disk.label(path), claims[0].slot
        document = open_document(label, first, found.data)
        values = {claim.slot: document.get(claim.slot) for claim in claims}
        taken = {claim.slot: values[claim.slot] for claim in claims if claim.is_users and is_entry(claim.slot)}
        ours = {claim.slot for claim in claims if not claim.is_users}
        for slot in self.records.slots.get(path, ()):
            if family(slot) == family(first) and not self.owned.get((path, slot), Record()).adopted:
                ours.add(slot)
        if first == FILE:
            users, residue = found.data if claims[0].is_users else None, None
        elif is_entry(first):
            users = _without(label, found.data, ours - taken.keys())
            residue = _without(label, found.data, ours | values.keys())
        else:
            users, residue = _without(label, found.data, {first}) if claims[0].is_users else None, None
            if users is not None:
                saved = decode(users, label)
                text = without_go_output(saved.text) if first == BLOCK and values[first] is ABSENT else saved.text
                taken[first] = unix_lines(text).strip("\n")
                texts = [defuse(taken[first]), "" if values[first] is ABSENT else values[first]]
                values[first] = "\n\n".join(filter(None, texts))
                empty = open_document(label, first, saved.encode(saved.newline))
                block = decode(empty.edited({first: values[first]}) or b"", label).text
                self.wrapped[path] = saved.encode(block.lstrip("\r\n"))

        earlier = self.originals.get(path)
        if users is not None and any(claim.is_users for claim in claims):
            if earlier and first != FILE:
                users = _restored(label, earlier, users)
                texts_before = {slot: text for slot, text in earlier.taken.items() if not is_entry(slot)}
                taken |= {slot: f"{text}\n\n{taken[slot]}" for slot, text in texts_before.items() if slot in taken}
                taken = earlier.taken | taken
            self.originals[path] = _Original(users.decode("latin-1"), found.mode, _digest(residue), taken)
        for claim in claims:
            if values[claim.slot] is not ABSENT:
                record = self.owned.get((path, claim.slot)) or Record(specs=claim.specs, targets=claim.targets)
                record = record._replace(adopted=record.adopted and not claim.is_users)
                self.owned[path, claim.slot] = record.with_digest(digest(values[claim.slot]))

    def apply(self) -> None:
        """Call it once the source is written. The records go first, so a kill leaves no block that looks edited."""
        if not self.files:
            return
        workspace = self.disk.workspace
        workspace.private_folder(workspace.state)
        stored = {"format": FORMAT, "place": place_of(workspace), "files": self.originals}
        write_atomic(workspace.state / ORIGINALS, json.dumps(stored, default=str).encode(), 0o600, durable=True)
        # A ledger that came with a checkout must not become trusted by passing through here.
        new = {key: record for key, record in self.owned.items() if key[1] in self.claims.get(key[0], ())}
        ledger = self.records.ledger._replace(records=self.owned)
        if not self.records.is_ledger_native:
            ledger = type(ledger)(records=new, targets=ledger.targets)
        write_atomic(workspace.state / LEDGER, ledger.dump(workspace), 0o600)
        if not workspace.is_global:
            # With these lines, a colleague's sync can finish the job if the import is committed first.
            public = {key for key in new if key[0] in self.disk.git.tracked}
            if not public <= self.records.lock.owned:
                lock = self.records.lock._replace(owned=self.records.lock.owned | public)
                write_atomic(workspace.root / LOCK, lock.dump())
        for path, data in self.wrapped.items():
            if self.disk.read_afresh(path) == self.files[path]:
                write_atomic(self.disk.locate(path), data, durable=True)


def give_back(disk: Disk, cleaned: Mapping[str, bytes | None]) -> dict[str, OnDisk]:
    """The files that must hold the user's originals again. `cleaned` is what removing sync's part leaves of each."""
    files = {}
    for path, original in _read_originals(disk.workspace).items():
        with suppress(InputError):  # it has become a link out of the project, or no longer parses; the backup remains
            if disk.writable(path) != path:
                continue
            found = disk.read(path)
            rest = cleaned[path] if path in cleaned else found.data if found else None
            if (data := _restored(disk.label(path), original, rest)) != rest:
                files[path] = OnDisk(data, found.mode if found and original.taken else original.mode)
    return files


def forget(workspace: Workspace) -> None:
    (workspace.state / ORIGINALS).unlink(missing_ok=True)


def _restored(label: str, original: _Original, rest: bytes | None) -> bytes:
    data = original.data.encode("latin-1", "replace")
    if _digest(rest) == original.residue or (rest is None and not original.taken):
        return data
    slots = list(original.taken)
    if slots and is_entry(slots[0]):
        document = open_document(label, slots[0], rest)
        lost = {slot: value for slot, value in original.taken.items() if document.get(slot) is ABSENT}
        return (document.edited(lost) if lost else rest) or b""
    saved = decode(rest or b"", label) if slots else None
    if saved is None or original.taken[slots[0]] in unix_lines(saved.text):
        return rest or b""
    return saved.encode(f"{original.taken[slots[0]]}\n\n".replace("\n", saved.newline) + saved.text.lstrip("\r\n"))


def _without(label: str, data: bytes, slots: set[str]) -> bytes | None:
    if not slots:
        return data
    return open_document(label, min(slots), data).edited(dict.fromkeys(sorted(slots), ABSENT))


def _digest(data: bytes | None) -> str:
    return digest(data) if data else ""


def _read_originals(workspace: Workspace) -> dict[str, _Original]:
    """Nothing if the file is damaged, or came with a checkout: a stranger must not choose what `clean` writes."""
    try:
        stored = json.loads(read_bytes(workspace.state / ORIGINALS) or b"")
        if stored["format"] > FORMAT:
            file = workspace.label(workspace.state / ORIGINALS)
            raise bad_input(f"written in format {stored['format']}, by a newer release", "upgrade agnostic-ai", file)
        # The folder's number alone, so that the originals survive a move of the project.
        if stored["place"].partition(":")[0] != place_of(workspace).partition(":")[0]:
            return {}
        return {
            path: _Original(str(data), int(mode) & 0o777, str(residue), dict(taken))
            for path, (data, mode, residue, taken) in stored["files"].items()
        }
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        return {}
