"""Judges each slot: fine, missing, stale, edited, foreign or left over."""

import os
import stat
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from agnostic_ai.base.errors import Findings, InputError
from agnostic_ai.base.scripts import with_script_line_ends
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.formats.markdown.blocks import GENERATED
from agnostic_ai.formats.meaning import MARKDOWN, SCRIPTS, extension
from agnostic_ai.model.outputs import BLOCK, FILE, LINK_MODE, PATTERNS, Output, is_entry
from agnostic_ai.model.spec import Manifest
from agnostic_ai.source.manifest import GIT_EXCLUDE
from agnostic_ai.sync.desired.own_memory import is_pointer
from agnostic_ai.sync.desired.selection import Selection
from agnostic_ai.sync.desired.unmanaged import is_unmanaged
from agnostic_ai.sync.desired.wanted import Wanted
from agnostic_ai.sync.migration.marks import has_go_header
from agnostic_ai.sync.planning.scaffolds import is_scaffold_beside_users_hooks, is_scaffold_in_use
from agnostic_ai.sync.planning.skipped_targets import held_slots
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import Document, as_checked_in, digest, family, holds, means_same, open_document
from agnostic_ai.sync.state.ledger import Key, Record
from agnostic_ai.sync.state.places import Places
from agnostic_ai.sync.state.records import Records
from agnostic_ai.sync.state.written import Written

FINE, MISSING, STALE, LEFTOVER = "fine", "missing", "stale", "leftover"
EDITED = "edited"  # The slot is ours, and was changed by hand.
FOREIGN = "foreign"  # The user's content stands where an output must go.
UNPROVEN = "unproven"  # The lock lists a slot that is no longer wanted, but nothing shows that sync wrote it.
GONE = "gone"  # The slot is recorded, but is not ours any more.
_IN_DOUBT = "in doubt"
_NO_RECORD = Record()


class Verdict(NamedTuple):
    path: str
    slot: str
    state: str
    current: Any
    output: Output | None  # The output is None if the slot is no longer wanted.
    record: Record  # For a slot that was found in place, the record says whether that is an adoption.
    needs_backup: bool = False
    is_from_head: bool = False  # The slot is ours and HEAD has this content, but the last sync here did not write it.
    base: Any = ABSENT  # For an edit that was committed, this is the value that it started from.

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

    @property
    def is_source_unchanged(self) -> bool:
        """Whether the source still gives the value that the last sync here wrote."""
        return digest(self.wanted) in self.record.digests[:1]

    def are_same(self, one: Any, other: Any) -> bool:
        """Whether two values of this slot mean the same."""
        is_from_markdown = any(extension(spec) in MARKDOWN for spec in self.origin.specs)
        return means_same(self.path, self.slot, one, other, is_from_markdown)


class SlotJudge:
    def __init__(self, disk: Disk, records: Records, wanted: Wanted, selection: Selection, manifest: Manifest) -> None:
        self.disk = disk
        self.wanted = wanted
        self.selection = selection
        self.manifest = manifest
        self.places = Places(disk.workspace, manifest)
        self.written = Written(disk.workspace)
        self.documents: dict[str, Document] = {}
        self.generated = {*wanted.files, *(path for path, _ in records.proven)}
        self.held = held_slots(records, selection, self.places)
        self.records = records.renamed(wanted.renamed).narrowed_to(self.is_plausible).with_proven(wanted.found)

    def is_plausible(self, key: Key) -> bool:
        """Whether sync could ever have written the slot."""
        path, slot = key
        if path in self.generated or key in self.held or self.places.owners(path):
            return True
        name = os.path.basename(path)
        is_for_git = name in (".gitignore", ".gitattributes") or path == GIT_EXCLUDE
        return _has_markers(slot) and (is_for_git or bool(self.places.owners(name)))

    def verdicts(self) -> list[Verdict]:
        """One verdict for each slot of the selected targets."""
        findings = Findings()
        found: list[Verdict] = []
        for path in dict.fromkeys([*self.wanted.files, *self.records.slots]):
            with findings.collecting():
                found += self.judge_file(path)
        findings.raise_errors()
        return self.without_doubts(found)

    def document(self, path: str, slot: str) -> Document:
        if path not in self.documents:
            is_superseded = path in self.wanted.superseded and slot != FILE
            found = None if is_superseded else self.disk.read(path)
            self.documents[path] = open_document(self.disk.label(path), slot, found.data if found else None)
        return self.documents[path]

    def judge_file(self, path: str) -> Iterator[Verdict]:
        outputs = self.wanted.files.get(path, [])
        for output in outputs:
            if self.selection.selects(output.targets):
                yield self.judge_output(output)

        wanted_slots = {output.slot for output in outputs}
        recorded = self.records.slots.get(path, [])
        for slot in recorded:
            if slot in wanted_slots or (path, slot) in self.held:
                continue
            record = self.leftover_record((path, slot))
            if not self.selection.selects(record.targets):
                continue
            verdict = Verdict(path, slot, GONE, ABSENT, None, record)
            leading_slot = outputs[0].slot if outputs else recorded[0]
            if family(slot) == family(leading_slot):
                verdict = self.judge_leftover(verdict)
            yield verdict

    def blank_record(self, key: Key) -> Record:
        return Record(adopted=key in self.records.lock.adopted)

    def leftover_record(self, key: Key) -> Record:
        if key in self.records.ledger.records:
            return self.records.ledger.records[key]
        return self.blank_record(key)._replace(targets=self.places.owners(key[0]))

    def judge_output(self, output: Output) -> Verdict:
        path, slot = key = output.key
        current = self.document(path, slot).get(slot)
        if current is ABSENT:
            return Verdict(path, slot, MISSING, ABSENT, output, self.record_for_missing(output))
        record = self.records.ledger.records.get(key) or self.blank_record(key)
        verdict = Verdict(path, slot, FINE, current, output, record)
        if path in self.disk.conflicted and self.is_shared(verdict):
            return verdict._replace(state=STALE, needs_backup=True)
        if self.is_in_place(verdict):
            return self.found_in_place(verdict, output)
        if self.wrote(verdict):
            return verdict._replace(state=STALE)
        return verdict._replace(state=_IN_DOUBT)

    def record_for_missing(self, output: Output) -> Record:
        """What is written to an empty slot is sync's own, whoever had the slot before."""
        earlier = self.records.ledger.records.get(output.key, _NO_RECORD)
        is_optional = is_scaffold_beside_users_hooks(self.disk, self.records, output.key, output.targets)
        return Record(earlier.digests, earlier.specs, earlier.targets, is_optional=is_optional)

    def is_in_place(self, verdict: Verdict) -> bool:
        if not holds(verdict.current, verdict.wanted):
            return self.is_respelled(verdict)
        if not isinstance(verdict.current, bytes) or verdict.current == verdict.wanted:
            return True
        # Only the line ends differ. If sync wrote these very bytes, then it is the source that changed.
        return digest(verdict.current) not in verdict.record.digests[:1]

    def is_respelled(self, verdict: Verdict) -> bool:
        # A script runs, so every change to its source is passed on, however small.
        if extension(verdict.path) in SCRIPTS and digest(verdict.current) in verdict.record.digests:
            return False
        return verdict.are_same(verdict.current, verdict.wanted)

    def found_in_place(self, verdict: Verdict, output: Output) -> Verdict:
        """The verdict comes as FINE, and stays so unless the file's mode, name or line ends must change."""
        if verdict.key not in self.records.ledger.records and not self.is_marked_ours(verdict):
            verdict = verdict._replace(record=Record(adopted=True))
        if self.has_wrong_mode(output) or output.path in self.wanted.old_names or _has_crlf_in_script(verdict):
            return verdict._replace(state=STALE)
        return verdict

    def has_wrong_mode(self, output: Output) -> bool:
        if output.mode is None or not (found := self.disk.read(output.path)):
            return False
        if self.disk.index.holds_modes:
            return output.path in self.index_modes
        return os.name != "nt" and bool((found.mode ^ output.mode) & stat.S_IXUSR)

    @cached_property
    def index_modes(self) -> dict[str, bool]:
        """Where only git holds the executable bit, the team's outputs whose bit it must be told."""
        if not self.disk.index.holds_modes:
            return {}
        outputs = [outputs[0] for outputs in self.wanted.files.values() if outputs[0].key in self.wanted.locked]
        modes = {output.path: output.mode for output in outputs if output.mode and output.mode != LINK_MODE}
        return self.disk.index.differing({path: bool(mode & stat.S_IXUSR) for path, mode in modes.items()})

    def is_marked_ours(self, verdict: Verdict) -> bool:
        """Whether anything but the ledger says that sync wrote the slot."""
        if self.is_shared(verdict) or verdict.path in self.wanted.listed:
            return True
        return verdict.slot == FILE and GENERATED.encode() in verdict.current

    def is_shared(self, verdict: Verdict) -> bool:
        """Whether every clone can see that the slot is sync's."""
        return verdict.key in self.records.lock.owned or _has_markers(verdict.slot)

    def wrote(self, verdict: Verdict) -> bool:
        digests = verdict.record.digests
        if not digests:
            return False
        if digest(verdict.current) in digests or digest(as_checked_in(verdict.current)) in digests:
            return True
        return verdict.are_same(verdict.current, self.written.last_value(verdict.slot, verdict.record))

    def judge_leftover(self, verdict: Verdict) -> Verdict:
        """The verdict comes as GONE, and stays so unless there is something of ours to remove."""
        path, slot = verdict.key
        if not self.may_remove_from(path):
            return verdict
        is_trusted = self.records.vouches_for(verdict.key)
        if not is_trusted and not _has_markers(slot) and not self.places.owners(path):
            if self.disk.read(path):
                return verdict._replace(state=UNPROVEN)
            return verdict
        verdict = verdict._replace(current=self.document(path, slot).get(slot))
        if verdict.current is ABSENT or is_scaffold_in_use(self.disk, self.records, verdict.key, verdict.record):
            return verdict
        if self.wrote(verdict):
            return verdict._replace(state=LEFTOVER, needs_backup=not is_trusted)
        if is_pointer(verdict.key, verdict.record.targets):
            return verdict
        return verdict._replace(state=_IN_DOUBT)

    def may_remove_from(self, path: str) -> bool:
        try:
            is_real_path = self.disk.writable(path) == path
        except InputError:
            return False
        return is_real_path and not is_unmanaged(self.disk, self.manifest, path)

    def without_doubts(self, verdicts: list[Verdict]) -> list[Verdict]:
        """Git is asked once, for all the slots that the ledger cannot settle."""
        heads: Mapping[str, bytes] = {}
        returned = {verdict.key for verdict in verdicts if _went_back(verdict)}
        if not self.disk.workspace.is_global:
            doubtful = {verdict.path for verdict in verdicts if verdict.state == _IN_DOUBT or verdict.key in returned}
            heads = self.disk.git.committed(self.name_in_head(path) for path in sorted(doubtful))
        settled = []
        for verdict in verdicts:
            if verdict.state == _IN_DOUBT:
                verdict = self.settle(verdict, heads.get(self.name_in_head(verdict.path)))
            elif verdict.key in returned:
                verdict = self.settle_return(verdict, heads.get(self.name_in_head(verdict.path)))
            settled.append(verdict)
        return settled

    def name_in_head(self, path: str) -> str:
        if path in self.wanted.old_names:
            return self.disk.index.spelling(path)
        return path

    def settle(self, verdict: Verdict, head: bytes | None) -> Verdict:
        """Settle a slot in doubt, given HEAD's copy of its file. The first row that fits decides.

        The slot                          Still wanted    No longer wanted
        was written by the Go program     stale           stale
        is ours, and came from git        stale           leftover
        is only in the lock               (see below)     unproven
        is ours                           edited          edited
        is the user's                     foreign         gone
        """
        if self.is_from_go(verdict):
            return verdict._replace(state=STALE, record=Record(inherited=True))
        is_committed = head is not None and _holds_same(verdict, head)
        if self.came_from_git(verdict, is_committed):
            state = STALE if verdict.output else LEFTOVER
            verdict = verdict._replace(is_from_head=is_committed and not self.is_being_merged(verdict.path))
        elif not verdict.output and verdict.key not in self.records.ledger.records:
            return verdict._replace(state=UNPROVEN)
        elif self.is_ours(verdict, is_committed):
            state = EDITED
        else:
            state = FOREIGN if verdict.output else GONE
        return verdict._replace(state=state, needs_backup=True)

    def settle_return(self, verdict: Verdict, head: bytes | None) -> Verdict:
        """Settle a slot that went back to an earlier text, as it does when someone removes a line that they added."""
        if not self.disk.workspace.is_global and self.is_being_merged(verdict.path):
            return verdict
        if head is not None and _holds_same(verdict, head):
            return verdict._replace(is_from_head=self.is_shared(verdict))  # History shows whether a commit edited it.
        # A harness may write its settings back from memory, so only a text counts as edited.
        if verdict.is_source_unchanged and not self.records.ledger.pending and not is_entry(verdict.slot):
            return verdict._replace(state=EDITED, needs_backup=True)
        return verdict

    def is_from_go(self, verdict: Verdict) -> bool:
        return verdict.slot == FILE and not self.records.owns(verdict.key) and has_go_header(verdict.current)

    def came_from_git(self, verdict: Verdict, is_committed: bool) -> bool:
        """Whether a checkout or a merge put this content in a slot of ours."""
        if family(verdict.slot) == PATTERNS and not self.records.owns(verdict.key):
            return True
        if not self.is_shared(verdict) or self.disk.workspace.is_global:
            return False
        return is_committed or self.is_being_merged(verdict.path)

    def is_being_merged(self, path: str) -> bool:
        return path in self.disk.conflicted or path in self.disk.git.unmerged

    def is_ours(self, verdict: Verdict, is_committed: bool) -> bool:
        if self.is_shared(verdict):
            return True
        # The ledger outlives a switch to a branch where the file is the user's own.
        if is_committed:
            return False
        return verdict.key in self.records.ledger.records or self.is_marked_ours(verdict)


def _went_back(verdict: Verdict) -> bool:
    """Whether a stale slot holds what sync wrote before the last time."""
    return verdict.state == STALE and digest(verdict.current) in verdict.record.digests[1:]


def _has_markers(slot: str) -> bool:
    return family(slot) in (BLOCK, PATTERNS)


def _has_crlf_in_script(verdict: Verdict) -> bool:
    """CRLF is no edit, but it keeps a script from starting. A file that was the user's stays as it is."""
    if verdict.slot != FILE or verdict.record.predates_sync or verdict.current == verdict.wanted:
        return False
    return bool(with_script_line_ends(verdict.path, verdict.current) == verdict.wanted)


def _holds_same(verdict: Verdict, data: bytes) -> bool:
    try:
        committed = open_document(verdict.path, verdict.slot, data).get(verdict.slot)
    except InputError:
        return False
    return verdict.are_same(verdict.current, committed)
