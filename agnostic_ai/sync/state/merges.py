"""Sets aside the merge conflicts that lie in sync's own entries and blocks, and names the others."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from agnostic_ai.base.errors import Findings, InputError, Problem, bad_input
from agnostic_ai.formats.address import ABSENT, canonical
from agnostic_ai.formats.conflicts import OPENING, Hunk, find_hunks, with_sides
from agnostic_ai.formats.structured import comments_in
from agnostic_ai.formats.text import decode
from agnostic_ai.model.outputs import FILE, is_entry
from agnostic_ai.model.spec import Source
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import family, open_document, user_data
from agnostic_ai.sync.state.lockfile import LOCK, parse_lock
from agnostic_ai.sync.state.records import Records

_SIDES = ("HEAD", "MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD")
_REMEDY = "resolve it by hand, then run sync, which resolves the conflicts in its own parts"


def refuse_conflicted_source(disk: Disk, source: Source) -> None:
    """A spec's conflict markers would otherwise be copied into every output."""
    findings = Findings()
    for spec in source.shared.specs:
        if OPENING not in spec.body or spec.file not in disk.git.unmerged:
            continue
        found = disk.read(spec.file)
        if found:
            for hunk in find_hunks(decode(found.data, spec.file).text):
                findings.errors.append(Problem("a merge conflict in the source", _REMEDY, spec.file, hunk.line))
    findings.raise_errors()


def refuse_conflict(disk: Disk, path: str) -> None:
    """Import would copy the markers into the source, or take one side for an edit."""
    found, label = disk.read(path), disk.label(path)
    if found is None or OPENING.encode() not in found.data or path not in disk.git.unmerged:
        return
    if hunks := find_hunks(decode(found.data, label).text):
        raise bad_input("a merge conflict", "finish the merge, then import", label, hunks[0].line)


def set_conflicts_aside(disk: Disk, records: Records) -> tuple[Records, list[Problem]]:
    """Make the disk show one side of each conflict of ours. Gives the records of both sides, and warnings.

    A conflict in the user's part of a settings file is an error, since that file does not parse. So is one that
    reaches from the user's text into a block.
    """
    paths = [path for path, slots in records.slots.items() if slots[0] != FILE and _is_conflicted(disk, path, slots[0])]
    if not paths:
        return records, []
    records = records.with_locked(key for key in _locked_by_either_side(disk) if key[0] in paths)
    findings = Findings()
    for path in paths:
        with findings.collecting():
            _set_aside(disk, path, records.slots[path], findings)
    findings.raise_errors()
    return records, findings.warnings


def _is_conflicted(disk: Disk, path: str, slot: str) -> bool:
    try:
        found = disk.read(disk.writable(path))
    except InputError:  # The judge decides what becomes of such a path.
        return False
    if found is None or OPENING.encode() not in found.data:
        return False
    # Instructions may quote conflict markers, so there only git can tell.
    return is_entry(slot) or path in disk.git.unmerged


def _locked_by_either_side(disk: Disk) -> set[tuple[str, str]]:
    """The merged lock lacks an entry that one side removed, though the other side's lines may still hold it."""
    if disk.workspace.is_global:
        return set()
    copies = disk.git.copies([(side, LOCK) for side in _SIDES])
    return {key for data in copies.values() for key in parse_lock(data).owned}


def _set_aside(disk: Disk, path: str, slots: Sequence[str], findings: Findings) -> None:
    found, label = disk.read(path), disk.label(path)
    assert found
    saved = decode(found.data, label)
    hunks = find_hunks(saved.text)
    owned = [slot for slot in slots if family(slot) == family(slots[0])]
    others = _hunks_of_the_user(saved.text, hunks, label, owned)
    problems = [Problem("a merge conflict in a part that sync does not own", _REMEDY, label, h.line) for h in others]
    if problems and is_entry(owned[0]):
        raise InputError(*problems)
    ours = {hunk: hunk.ours for hunk in hunks if hunk not in others}
    shown = with_sides(saved.text, ours)
    if problems and not _lie_beside_blocks(shown, label, owned):
        raise InputError(*problems)
    if ours:
        disk.show_instead(path, saved.encode(shown))
    findings.warnings.extend(problems)


def _lie_beside_blocks(text: str, label: str, owned: list[str]) -> bool:
    """Writing a block must not take away one marker of a conflict, which would hide the rest of it."""
    try:
        rest = open_document(label, owned[0], text.encode()).edited(dict.fromkeys(owned, ABSENT))
    except InputError:
        return False
    return len(find_hunks((rest or b"").decode())) == len(find_hunks(text))


def _hunks_of_the_user(text: str, hunks: list[Hunk], label: str, owned: list[str]) -> list[Hunk]:
    """A hunk is sync's if the user's part of the file is the same whichever side is taken."""
    ours = {hunk: hunk.ours for hunk in hunks}
    theirs = {hunk: hunk.theirs for hunk in hunks}

    def users_part(sides: dict[Hunk, str]) -> Any:
        return _users_part(with_sides(text, sides), label, owned)

    with_ours, with_theirs = users_part(ours), users_part(theirs)
    if with_ours is None or with_theirs is None:
        return hunks
    if with_ours == with_theirs:
        return []
    # A hunk whose other side does not parse alone is named only if the rest do not explain the difference.
    mixed = {hunk: users_part(ours | {hunk: hunk.theirs}) for hunk in hunks}
    differing = [hunk for hunk in hunks if mixed[hunk] not in (None, with_ours)]
    if differing and users_part(ours | {hunk: hunk.theirs for hunk in differing}) == with_theirs:
        return differing
    return [hunk for hunk in hunks if mixed[hunk] != with_ours] or hunks


def _users_part(text: str, label: str, owned: list[str]) -> Any:
    """None if the text does not parse."""
    try:
        if is_entry(owned[0]):
            return canonical(user_data(label, text.encode(), owned)), comments_in(text, label)
        rest = open_document(label, owned[0], text.encode()).edited(dict.fromkeys(owned, ABSENT))
    except InputError:
        return None
    return re.split(rb"[\r\n]+", (rest or b"").strip())
