"""Judges each slot: fine, missing, stale, edited, foreign or left over."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from agnostic_ai.base.errors import Findings, InputError
from agnostic_ai.formats.address import ABSENT, canonical, lookup
from agnostic_ai.formats.markdown.blocks import GENERATED
from agnostic_ai.model.outputs import BLOCK, FILE, PATTERNS, Output, is_entry
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import Hooks
from agnostic_ai.registry import get_target, shipped_names
from agnostic_ai.source.manifest import GIT_EXCLUDE
from agnostic_ai.sync.desired.own_memory import is_pointer
from agnostic_ai.sync.desired.selection import Selection
from agnostic_ai.sync.desired.wanted import Wanted, is_unmanaged
from agnostic_ai.sync.migration.go_program import has_go_header
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import Document, as_checked_in, digest, family, holds, open_document, user_data
from agnostic_ai.sync.state.ledger import Key, Record
from agnostic_ai.sync.state.places import Places
from agnostic_ai.sync.state.records import Records

FINE, MISSING, STALE, LEFTOVER = "fine", "missing", "stale", "leftover"
EDITED = "edited"  # ours, and changed by hand
FOREIGN = "foreign"  # the user's, where an output must go
UNPROVEN = "unproven"  # listed in the lock and no longer wanted, but nothing shows that sync wrote it
GONE = "gone"  # recorded, but not ours any more
_IN_DOUBT = "in doubt"


class Verdict(NamedTuple):
    path: str
    slot: str
    state: str
    current: Any
    output: Output | None  # None if it is no longer wanted
    record: Record  # as it stands; for a slot found in place, it says whether that is an adoption
    needs_backup: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.path, self.slot

    @property
    def wanted(self) -> Any:
        return self.output.value if self.output else ABSENT

    @property
    def origin(self) -> Output | Record:
        """Has the specs and the targets."""
        return self.output or self.record


class SlotJudge:
    def __init__(self, disk: Disk, records: Records, wanted: Wanted, selection: Selection, manifest: Manifest) -> None:
        self.disk = disk
        self.wanted = wanted
        self.selection = selection
        self.manifest = manifest
        self.places = Places(disk.workspace, manifest)
        self.documents: dict[str, Document] = {}
        self.generated = {*wanted.files, *(path for path, _ in records.proven)}
        self.records = records.narrowed_to(self.is_plausible).with_proven(wanted.found)

    def is_plausible(self, key: Key) -> bool:
        """Whether sync could ever have written the slot."""
        path, name = key[0], os.path.basename(key[0])
        is_for_git = name in (".gitignore", ".gitattributes") or path == GIT_EXCLUDE
        is_block_there = _has_markers(key[1]) and (is_for_git or bool(self.places.owners(name)))
        return path in self.generated or is_block_there or bool(self.places.owners(path))

    def verdicts(self) -> list[Verdict]:
        """One for each slot of the selected targets."""
        findings = Findings()
        found: list[Verdict] = []
        for path in dict.fromkeys([*self.wanted.files, *self.records.slots]):
            with findings.collecting():
                found += self.judge_file(path)
        findings.raise_errors()
        doubtful = sorted({verdict.path for verdict in found if verdict.state == _IN_DOUBT})
        heads = self.disk.git.committed(doubtful) if doubtful and not self.disk.workspace.is_global else {}
        return [self.by_git(v, heads.get(v.path)) if v.state == _IN_DOUBT else v for v in found]

    def document(self, path: str, slot: str) -> Document:
        if path not in self.documents:
            found = None if path in self.wanted.superseded and slot != FILE else self.disk.read(path)
            self.documents[path] = open_document(self.disk.label(path), slot, found.data if found else None)
        return self.documents[path]

    def judge_file(self, path: str) -> Iterator[Verdict]:
        outputs = self.wanted.files.get(path, [])
        yield from (self.judge_output(output) for output in outputs if self.selection.selects(output.targets))
        slots = {output.slot for output in outputs}
        recorded = self.records.slots.get(path, [])
        for slot in recorded:
            if slot not in slots:
                record = self.records.ledger.records.get((path, slot)) or self.blank_record((path, slot))._replace(
                    targets=self.places.owners(path)
                )
                is_compatible = family(slot) == family(outputs[0].slot if outputs else recorded[0])
                if self.selection.selects(record.targets):
                    verdict = Verdict(path, slot, GONE, ABSENT, None, record)
                    yield self.judge_leftover(verdict) if is_compatible else verdict

    def blank_record(self, key: Key) -> Record:
        return Record(adopted=key in self.records.lock.adopted)

    def judge_output(self, output: Output) -> Verdict:
        path, slot = output.key
        current = self.document(path, slot).get(slot)
        record = self.records.ledger.records.get(output.key)
        verdict = Verdict(path, slot, MISSING, current, output, record or self.blank_record(output.key))
        if current is ABSENT:
            is_optional = self.is_scaffold_beside_users_hooks(output.key, output.targets)
            return verdict._replace(
                record=verdict.record._replace(adopted=False, inherited=False, is_optional=is_optional)
            )
        # Bytes that we wrote are stale even if they differ only in line ends, since then the source changed.
        if current == output.value if isinstance(current, bytes) else holds(current, output.value):
            return self.found_in_place(verdict, record)
        if digest(current) in verdict.record.digests[:1] or not holds(current, output.value):
            return verdict._replace(state=STALE if self.wrote(verdict) else _IN_DOUBT)
        return self.found_in_place(verdict, record)

    def found_in_place(self, verdict: Verdict, record: Record | None) -> Verdict:
        assert verdict.output
        found, mode = self.disk.read(verdict.path), verdict.output.mode
        has_wrong_mode = found and mode is not None and os.name != "nt" and (found.mode ^ mode) & 0o100
        if record is None and not self.is_marked_ours(verdict):
            verdict = verdict._replace(record=Record(adopted=True))
        return verdict._replace(state=STALE if has_wrong_mode else FINE)

    def is_marked_ours(self, verdict: Verdict) -> bool:
        """Whether anything but the ledger says that sync wrote the slot."""
        if verdict.key in self.records.lock.owned or verdict.path in self.wanted.listed:
            return True
        return _has_markers(verdict.slot) or (verdict.slot == FILE and GENERATED.encode() in verdict.current)

    def wrote(self, verdict: Verdict) -> bool:
        digests = verdict.record.digests
        return bool(digests) and (
            digest(verdict.current) in digests or digest(as_checked_in(verdict.current)) in digests
        )

    def judge_leftover(self, verdict: Verdict) -> Verdict:
        path, slot = verdict.key
        try:
            if self.disk.writable(path) != path or is_unmanaged(self.manifest, path) or self.is_renamed_by_case(path):
                return verdict
        except InputError:
            return verdict
        is_trusted = self.records.vouches_for(verdict.key)
        if not is_trusted and not _has_markers(slot) and not self.places.owners(path):
            return verdict._replace(state=UNPROVEN) if self.disk.read(path) else verdict
        verdict = verdict._replace(current=self.document(path, slot).get(slot))
        if verdict.current is ABSENT or self.is_scaffold_in_use(verdict):
            return verdict
        if self.wrote(verdict):
            return verdict._replace(state=LEFTOVER, needs_backup=not is_trusted)
        return verdict if is_pointer(verdict.key, verdict.record.targets) else verdict._replace(state=_IN_DOUBT)

    def is_scaffold_in_use(self, verdict: Verdict) -> bool:
        """A key such as `version` stays while the user's own hooks need it, though ours have gone."""
        record = verdict.record
        if record.adopted:
            return self.scaffolded_hooks(verdict.slot, record.targets) is not None
        return not record.is_optional and self.is_scaffold_beside_users_hooks(verdict.key, record.targets)

    def scaffolded_hooks(self, slot: str, targets: Sequence[str]) -> Hooks | None:
        dialects = (get_target(name).hooks for name in targets if name in shipped_names())
        return next(
            (hooks for hooks in dialects if hooks and any(canonical([k]) == slot for k in hooks.scaffold)), None
        )

    def is_scaffold_beside_users_hooks(self, key: Key, targets: Sequence[str]) -> bool:
        path, slot = key
        found = self.disk.read(path) if is_entry(slot) else None
        if not found or not (hooks := self.scaffolded_hooks(slot, targets)):
            return False
        rest = user_data(self.disk.label(path), found.data, self.records.slots.get(path, [])) or {}
        return lookup(rest, hooks.address) not in (ABSENT, {})

    def is_renamed_by_case(self, path: str) -> bool:
        """Where case does not count, the old name and the new are one file."""
        other = self.disk.locate(path.swapcase())
        if path in self.wanted.files or path == path.swapcase() or not os.path.exists(other):
            return False
        return any(path.casefold() == wanted.casefold() for wanted in self.wanted.files)

    def by_git(self, verdict: Verdict, head: bytes | None) -> Verdict:
        """Settle a slot that differs from all that the ledger knows."""
        in_ledger = verdict.key in self.records.ledger.records
        is_shared = verdict.key in self.records.lock.owned or _has_markers(verdict.slot)
        is_committed = head is not None and _holds_same(verdict, head)
        is_unmerged = is_shared and not self.disk.workspace.is_global and verdict.path in self.disk.git.unmerged
        is_unknown_block = family(verdict.slot) == PATTERNS and not self.records.owns(verdict.key)
        if self.is_from_go(verdict):
            return verdict._replace(state=STALE, record=Record(inherited=True))
        if (is_shared and is_committed) or is_unmerged or is_unknown_block:
            return verdict._replace(state=STALE if verdict.output else LEFTOVER, needs_backup=True)
        # The ledger outlives a switch to a branch where the file is the user's own.
        is_ours = is_shared or (not is_committed and (in_ledger or self.is_marked_ours(verdict)))
        if verdict.output:
            return verdict._replace(state=EDITED if is_ours else FOREIGN, needs_backup=True)
        if not in_ledger:
            return verdict._replace(state=UNPROVEN)
        return verdict._replace(state=EDITED if is_ours else GONE, needs_backup=True)

    def is_from_go(self, verdict: Verdict) -> bool:
        return verdict.slot == FILE and not self.records.owns(verdict.key) and has_go_header(verdict.current)


def _has_markers(slot: str) -> bool:
    return family(slot) in (BLOCK, PATTERNS)


def _holds_same(verdict: Verdict, data: bytes) -> bool:
    try:
        return holds(verdict.current, open_document(verdict.path, verdict.slot, data).get(verdict.slot))
    except InputError:
        return False
