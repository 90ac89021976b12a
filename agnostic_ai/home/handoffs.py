"""Handoffs as they travel. Each machine numbers its own, so a travelling one is named by its place in time."""

from __future__ import annotations

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.base.files import write_atomic
from agnostic_ai.home.tree import File, Tree
from agnostic_ai.memory.conversations import safe_name
from agnostic_ai.memory.stores import Stores
from agnostic_ai.sessions import handoffs
from agnostic_ai.sessions.clock import seconds_of
from agnostic_ai.sessions.handing_off import file_bytes
from agnostic_ai.sessions.handoffs import DIGITS, FINISHED, FOLDER, Handoff

_NAME = re.compile(r"(?P<time>\d{8}T\d{6}Z)-(?P<count>\d{6})-(?P<branch>[\w-]{1,80})-(?P<digest>[0-9a-f]{12})\.md")


def unfinished_in_mirror(mirror: Stores) -> list[Handoff]:
    """Each branch's newest handoff, if it is open, with the most recent first."""
    newest: dict[str, Handoff] = {}
    for path in sorted((mirror.personal / FOLDER).glob("*.md"), reverse=True):
        if _NAME.fullmatch(path.name) and (handoff := handoffs.read_handoff(mirror, path)):
            newest.setdefault(handoff.branch, handoff)
    return [handoff for handoff in newest.values() if handoff.status != FINISHED]


class TravellingHandoffs:
    """One store's handoffs. The caller holds the store's lock."""

    def __init__(self, stores: Stores, prefix: str, branch: str, shared: Iterable[str]) -> None:
        self.stores, self.prefix = stores, f"{prefix}{FOLDER}/"
        self.local = self._named(handoffs.all_handoffs(stores, branch)[::-1], shared)
        self.files: Tree = {name: File(file_bytes(each._replace(worktree=""))) for name, each in self.local.items()}

    def parse(self, name: str) -> re.Match[str] | None:
        if not name.startswith(self.prefix):
            return None
        return _NAME.fullmatch(name.removeprefix(self.prefix))

    def _named(self, oldest_first: list[Handoff], shared: Iterable[str]) -> dict[str, Handoff]:
        """A new handoff sorts by its date, but after those that its writer had, whatever that machine's clock said."""
        known = {found["digest"]: name for name in sorted(shared) if (found := self.parse(name))}
        named, last = {}, ("", 0)
        repeats: Counter[str] = Counter()
        for handoff in oldest_first:
            text = "\0".join([handoff.date, handoff.tool, handoff.branch, handoff.head, handoff.body])
            repeats[text] += 1
            digest = hashlib.sha256(f"{repeats[text]}{text}".encode(errors="replace")).hexdigest()[:12]
            time, count = max((re.sub("[-:]", "", handoff.date), 0), (last[0], last[1] + 1))
            name = known.get(digest, f"{self.prefix}{time}-{count:06}-{safe_name(handoff.branch)}-{digest}.md")
            if found := self.parse(name):
                named[name] = handoff
                last = max(last, (found["time"], int(found["count"])))
        return named

    def write(self, merged: Tree) -> bool:
        """Make the store hold these handoffs, numbered in their order. Returns whether anything changed."""
        tree = {name: file for name, file in merged.items() if self.parse(name)}
        if tree == self.files:
            return False
        numbered = set(handoffs.numbered_names(self.stores))
        paths = {name: each.path for name, each in self.local.items() if each.path.name in numbered}
        # A note that was written without the program stays as it is, until another machine changes or deletes it.
        kept_notes = {name for name in self.local.keys() - paths.keys() if tree.get(name) == self.files[name]}
        places = self._places(sorted(tree.keys() - kept_notes), paths)
        for name in self.local.keys() - tree.keys():
            self._remove(self.local[name].path)
        for name in reversed(places):  # Numbers only rise, so the highest makes room first.
            if name in paths and paths[name] != places[name]:
                paths[name].rename(places[name])
        for name, path in places.items():
            if tree[name] != self.files.get(name):
                self._save(name, tree[name], path)
                if name in self.local and name not in paths:
                    self._remove(self.local[name].path)
        return True

    def _places(self, names: list[str], paths: dict[str, Path]) -> dict[str, Path]:
        folder, number = self.stores.personal_folder(FOLDER), 0
        places: dict[str, Path] = {}
        for name in names:
            found = self.parse(name)
            assert found
            number += 1
            if name in paths:
                number = max(number, int(paths[name].name[:DIGITS]))
            place = folder / f"{number:0{DIGITS}}-{found['branch']}.md"
            while place != paths.get(name) and os.path.lexists(place) and not self._will_move(place, paths, places):
                number += 1
                place = folder / f"{number:0{DIGITS}}-{found['branch']}.md"
            places[name] = place
        return places

    def _will_move(self, path: Path, paths: dict[str, Path], placed: dict[str, Path]) -> bool:
        return any(each == path and name not in placed for name, each in paths.items())

    def _save(self, name: str, file: File, path: Path) -> None:
        write_atomic(path, file.data, 0o600, durable=True)
        arrived = handoffs.read_handoff(self.stores, path)
        if arrived is None:
            return
        if name in self.local and self.local[name].worktree:
            write_atomic(path, file_bytes(arrived._replace(worktree=self.local[name].worktree)), durable=True)
        # Loose notes and snapshots are compared with a handoff by the time of its file.
        os.utime(path, (seconds_of(arrived.date),) * 2)

    def _remove(self, path: Path) -> None:
        self.stores.keep_copy("personal", path)
        path.unlink()
