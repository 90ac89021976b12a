"""Tells a hand edit that was committed from an output that is merely behind its source. Only history can.

A commit edited a slot if the slot was in sync with that commit's source before it, and was not after it. Whatever
history does not show in that way stays stale.
"""

from __future__ import annotations

import json
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import MANIFEST_NAMES, SOURCE
from agnostic_ai.formats.address import ABSENT
from agnostic_ai.load import load
from agnostic_ai.model.outputs import BLOCK, PATTERNS
from agnostic_ai.sync.desired.selection import Filters, select_targets
from agnostic_ai.sync.desired.wanted import gather
from agnostic_ai.sync.planning.verdicts import EDITED, Verdict
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import family, open_document
from agnostic_ai.sync.state.ledger import Key
from agnostic_ai.sync.state.lockfile import LOCK
from agnostic_ai.sync.state.records import read_records

COMMITS_SEARCHED = 200
SOURCE_CHANGES_SEARCHED = 10
_SETTINGS = (*MANIFEST_NAMES, "agnostic.packs.lock")


class _Commit(NamedTuple):
    name: str
    changed: frozenset[str]


def with_committed_edits(disk: Disk, verdicts: list[Verdict]) -> list[Verdict]:
    doubtful = [verdict for verdict in verdicts if verdict.is_from_head and family(verdict.slot) != PATTERNS]
    history = _History(disk, doubtful)
    edited = {}
    for verdict in doubtful:
        base = history.value_before_edit(verdict)
        if base is not ABSENT:
            edited[verdict.key] = verdict._replace(state=EDITED, base=base)
    return [edited.get(verdict.key, verdict) for verdict in verdicts]


class _History:
    def __init__(self, disk: Disk, verdicts: list[Verdict]) -> None:
        self.disk = disk
        self.verdicts = verdicts
        self.renders: dict[str, Mapping[Key, Any]] = {}

    def value_before_edit(self, verdict: Verdict) -> Any:
        """The slot's value before the hand edit that it still holds, or ABSENT if it holds none."""
        for commit in self.commits:
            if not _may_be_edit(commit, verdict):
                continue
            before, after = (self.value(verdict, revision) for revision in self.around(commit))
            if before is ABSENT or after is ABSENT or verdict.are_same(before, after):
                continue
            if not _is_still_there(before, after, verdict):
                continue
            if not self.is_rendered(verdict, before, commit.name) and not self.follows_a_sync(commit, verdict):
                continue
            if self.was_in_sync_since(commit, verdict):
                break
            return before
        if self.was_edited_here(verdict):
            return verdict.wanted
        return ABSENT

    def follows_a_sync(self, edit: _Commit, verdict: Verdict) -> bool:
        """Whether the slot was in sync by an earlier release: it last changed with its source, which has stayed so."""
        older = self.commits[self.commits.index(edit) + 1 :]
        last = next((commit for commit in older if verdict.path in commit.changed), None)
        if last is None or _may_be_edit(last, verdict):
            return False
        then, now = (self.render(commit.name).get(verdict.key, ABSENT) for commit in (last, edit))
        if then is ABSENT or not verdict.are_same(then, now):
            return False
        # A later release's sync would have brought the slot closer to what this one writes.
        before, after = (set(_lines(self.value(verdict, revision))) for revision in self.around(edit))
        if added := after - before:
            return added.isdisjoint(_lines(now))
        removed = before - after
        return bool(removed) and removed.issubset(_lines(now))

    def was_in_sync_since(self, edit: _Commit, verdict: Verdict) -> bool:
        """Whether a later commit took the edit into the source, which was then free to change those lines again."""
        specs = [spec for spec in verdict.origin.specs if spec in self.disk.git.tracked]
        if not specs:
            return False
        command = ("--literal-pathspecs", "rev-list", "--ancestry-path", f"-{SOURCE_CHANGES_SEARCHED}", "--stdin")
        later = self.disk.git.run(*command, stdin=_request(f"{edit.name}..HEAD", specs)).decode().split()
        self.copies.update(self.disk.git.copies((commit, verdict.path) for commit in later))
        for commit in later:
            value = self.value(verdict, commit)
            if value is not ABSENT and self.is_rendered(verdict, value, commit):
                return True
        return False

    def is_rendered(self, verdict: Verdict, value: Any, commit: str) -> bool:
        """Whether the commit's source gives the slot this value."""
        return verdict.are_same(value, self.render(commit).get(verdict.key, ABSENT))

    def was_edited_here(self, verdict: Verdict) -> bool:
        """The ledger knows what sync wrote in this checkout, so other content committed here is an edit."""
        if not verdict.output or not verdict.is_source_unchanged:
            return False
        last = next((commit for commit in self.commits if verdict.path in commit.changed), None)
        if last is None or last.name not in self.made_here:
            return False
        after = self.value(verdict, last.name)
        rendered = self.render(last.name).get(verdict.key, ABSENT)
        is_new = not verdict.are_same(after, self.value(verdict, f"{last.name}^"))
        is_unchanged_since = verdict.are_same(after, verdict.current)
        return is_new and is_unchanged_since and verdict.are_same(rendered, verdict.wanted)

    @cached_property
    def commits(self) -> list[_Commit]:
        """The commits that changed one of the outputs, newest first. Those from before the manifest are left out."""
        paths = sorted({verdict.path for verdict in self.verdicts})
        options = ("--no-merges", "--no-renames", "--full-diff", "--relative", "--name-only")
        request = _request("HEAD", paths)
        command = ("--literal-pathspecs", "log", *options, "-z", "--format=%x01%H", f"-{COMMITS_SEARCHED}")
        commits = []
        for record in os.fsdecode(self.disk.git.run(*command, "--stdin", stdin=request)).split("\x01")[1:]:
            name, *changed = record.replace("\n", "").split("\0")
            commits.append(_Commit(name, frozenset(changed)))
        manifests = self.disk.git.copies((commit.name, name) for commit in commits for name in MANIFEST_NAMES)
        with_manifest = {revision for revision, _ in manifests}
        return [commit for commit in commits if commit.name in with_manifest]

    @cached_property
    def made_here(self) -> set[str]:
        entries = self.disk.git.run("log", "--walk-reflogs", "--format=%H %gs", "HEAD").decode(errors="replace")
        words = (line.split() for line in entries.splitlines())
        return {line[0] for line in words if line[1:2] in (["commit"], ["commit:"])}

    @cached_property
    def copies(self) -> dict[tuple[str, str], bytes]:
        """Git is asked once for every version that may be needed."""
        paths = {verdict.path for verdict in self.verdicts}
        return self.disk.git.copies(
            (revision, path)
            for commit in self.commits
            for path in sorted(commit.changed & paths)
            for revision in self.around(commit)
        )

    def around(self, commit: _Commit) -> tuple[str, str]:
        return f"{commit.name}^", commit.name

    def value(self, verdict: Verdict, revision: str) -> Any:
        data = self.copies.get((revision, verdict.path))
        try:
            return open_document(verdict.path, verdict.slot, data).get(verdict.slot)
        except InputError:
            return ABSENT

    def render(self, commit: str) -> Mapping[Key, Any]:
        if commit not in self.renders:
            self.renders[commit] = dict(self._outputs_of(commit))
        return self.renders[commit]

    def _outputs_of(self, commit: str) -> Iterator[tuple[Key, Any]]:
        """What the commit's source makes of the files as they were before it, if that source loads."""
        from agnostic_ai.sync.git_export import snapshot

        try:
            with snapshot(self.disk.workspace, commit) as copy:
                source = load(copy.workspace)
                disk = Disk(copy.workspace, source.elsewhere)
                # A kept file's output follows that file's spelling, which the edit may have changed as well.
                for (revision, path), data in self.copies.items():
                    if revision == f"{commit}^":
                        disk.assume(path, data)
                records = read_records(disk)
                wanted = gather(disk, records, source, select_targets(copy.workspace, source, records, Filters()))
        except InputError:
            return
        for outputs in wanted.files.values():
            yield from ((output.key, output.value) for output in outputs)


def _request(revisions: str, paths: list[str]) -> bytes:
    """What git's `--stdin` takes, since the paths may be too many for a command line."""
    return b"".join(os.fsencode(f"{line}\n") for line in (revisions, "--", *paths))


def _may_be_edit(commit: _Commit, verdict: Verdict) -> bool:
    """A commit that also changed what the slot is made from may hold the sync of another release."""
    if verdict.path not in commit.changed:
        return False
    source = {path for path in commit.changed if path.startswith(f"{SOURCE}/") or path in _SETTINGS}
    if source == {LOCK}:  # Only a sync changes the lock alone.
        return False
    if not commit.changed.isdisjoint([*_SETTINGS, *verdict.origin.specs]):
        return False
    return verdict.slot != BLOCK or not any(path.startswith(f"{SOURCE}/rules/") for path in source)


def _is_still_there(before: Any, after: Any, verdict: Verdict) -> bool:
    """Whether the slot still shows some of the change, and the source has not taken that part over."""
    old, new, current, wanted = (_lines(value) for value in (before, after, verdict.current, verdict.wanted))
    changed = {line for line, _ in Counter(old).items() ^ Counter(new).items()}
    if not changed:  # The edit only moved or indented lines.
        return verdict.are_same(after, verdict.current)
    # Joined lines are searched, since a formatter may have wrapped them anew.
    edited, on_disk, from_source = "".join(new), "".join(current), "".join(wanted)
    return any(edited.count(line) == on_disk.count(line) != from_source.count(line) for line in changed)


def _lines(value: Any) -> list[str]:
    """The lines that are not blank, without their white space."""
    if value is ABSENT:
        return []
    if isinstance(value, bytes):
        value = value.decode("latin-1")
    if not isinstance(value, str):
        value = json.dumps(value, indent=0, sort_keys=True, default=str)
    return ["".join(line.split()) for line in value.splitlines() if line.strip()]
