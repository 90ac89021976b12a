"""Merges one project's personal store with its mirror, the folder of the home's repository that carries it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from agnostic_ai.base.files import locked, write_atomic
from agnostic_ai.base.git import Git
from agnostic_ai.base.histories import MIRRORS
from agnostic_ai.base.known_projects import MARKER, read_record, record_bytes
from agnostic_ai.formats.markdown.blocks import MARKDOWN
from agnostic_ai.home import pointers
from agnostic_ai.home.folders import Folder
from agnostic_ai.home.handoffs import TravellingHandoffs
from agnostic_ai.home.merging import merge
from agnostic_ai.home.outgoing import outgoing
from agnostic_ai.home.projects import Project
from agnostic_ai.home.repository import Repository
from agnostic_ai.home.tree import File, Reasons, Tree, beneath, changed, of_text
from agnostic_ai.home.vaults import OutsideVault
from agnostic_ai.memory.conversations import BOOKMARK
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.settling import CARRIED
from agnostic_ai.sessions.board import BOARD
from agnostic_ai.sessions.checkout import current_branch
from agnostic_ai.sessions.handing_off import refresh_board

FACTS_AND_HANDOFFS = ("memory", "handoffs", BOARD)
ARCHIVE = ("archive",)


class Exchange:
    """`parts` are the store's files and folders that take part. Each set of parts has a base of its own."""

    def __init__(
        self, repository: Repository, project: Project, history: str, parts: tuple[str, ...], vaults: list[OutsideVault]
    ) -> None:
        """`vaults` are those with a mirror that the store's index may point into."""
        self.name, self.vaults = project.name, vaults
        self.repository, self.project, self.stores, self.parts = repository, project, project.stores, parts
        self.history, self.prefix = history, f"{MIRRORS}/{history}/"
        self.folder = Folder(self.stores.personal, self.prefix, partial(self.stores.keep_copy, "personal"))
        self.received: list[str] = []
        self._matched: Tree | None = None  # This is the store's part of the mirror after the last run.

    @contextmanager
    def locking(self) -> Iterator[None]:
        """Take the locks of the commands that write the store."""
        with ExitStack() as stack:
            for part in self.parts:
                path = self.stores.personal / part
                if path.is_dir():
                    stack.enter_context(locked(path))
            yield

    def run(self, home: Tree, held: Reasons, writes: bool) -> Tree:
        """Bring the store up to date if `writes`, and return the home's tree with the store's changes."""
        self.folder.read(*(part for part in self.parts if part != "handoffs"))
        held |= self.folder.skipped
        base, branch = self._base(home), current_branch(Git(self.stores.workspace.root))
        handoffs = TravellingHandoffs(self.stores, self.prefix, branch, [*base, *home])
        base, theirs = self._own_part(base, handoffs), self._own_part(home, handoffs)
        ours = {name: view for name, file in self.folder.files.items() if (view := self._view(name, file))}
        ours |= self._own_part(handoffs.files, handoffs)
        merged = merge(base, ours, theirs)
        self.received = changed(ours, beneath(merged, self.prefix))
        if writes and self.received:
            self._write(merged, handoffs, branch)
        if writes:
            self._leave_mirrors()
        result = {name: file for name, file in home.items() if name not in theirs} | outgoing(merged, theirs, held)
        if beneath(result, self.prefix):
            result.setdefault(self.prefix + MARKER, File(record_bytes(name=self.project.name)))
        self._matched = self._parts_of(result)
        return result

    def _parts_of(self, home: Tree) -> Tree:
        tops = tuple(self.prefix + part for part in self.parts)
        return {name: file for name, file in home.items() if name.startswith(tops)}

    def is_behind(self, home: Tree) -> bool:
        return self._parts_of(home) != self._matched

    def _own_part(self, tree: Tree, handoffs: TravellingHandoffs) -> Tree:
        """Whatever else a mirror holds is never written to a checkout, where it could pass for a personal spec."""
        own = {}
        for name, file in beneath(tree, self.prefix).items():
            top = name.removeprefix(self.prefix).partition("/")[0]
            if top not in self.parts or self.folder.leaves_alone(name, file):
                continue
            if top != "handoffs" or handoffs.parse(name):
                own[name] = file
        return own

    def _write(self, merged: Tree, handoffs: TravellingHandoffs, branch: str) -> None:
        self.stores.personal_folder()
        files = dict(self.folder.files)
        for name in self.received:
            if name not in merged:
                files.pop(name, None)
            elif not handoffs.parse(name):
                files[name] = self._stored(name, merged[name])
        self.folder.write(files)
        if "handoffs" in self.parts and (handoffs.write(merged) or self.prefix + BOARD in self.received):
            refresh_board(self.stores, branch)

    def _leave_mirrors(self) -> None:
        """A line that came before this machine had a folder for the vault still points into the vault's mirror."""
        name = f"{self.prefix}memory/{index.INDEX}"
        if name not in self.folder.files:
            return
        file = self.folder.files[name]
        mirrors = {f"$HOME_SOURCE/{vault.prefix}": vault.mirror for vault in self.vaults}
        moved = self._stored(name, pointers.portable(file, self.stores.personal_facts, mirrors))
        if moved != file:
            self.folder.write(self.folder.files | {name: moved})

    def _view(self, name: str, file: File) -> File | None:
        """The file without what is true of this machine alone. None if nothing else is left."""
        inner = name.removeprefix(self.prefix)
        if inner == f"memory/{index.INDEX}":
            return pointers.portable(file, self.stores.personal_facts, self._places)
        if inner.startswith("archive/"):
            return of_text(re.sub(rf"\n*^{BOOKMARK}.*$", "", file.text, flags=re.MULTILINE))
        if inner != BOARD:
            return file
        # The board's block is a view of the handoffs, so only the user's text around it travels.
        span = re.compile(f"{MARKDOWN.start}.*{MARKDOWN.end}", re.DOTALL)
        text = span.sub("", file.text).strip("\n")
        if not text:
            return None
        return of_text(f"{text}\n")

    def _stored(self, name: str, file: File) -> File:
        if name == f"{self.prefix}memory/{index.INDEX}":
            return pointers.local(file, self._places, partial(self.stores.link_target, "personal"))
        return file

    @property
    def _places(self) -> dict[str, Path]:
        places = {f"$HOME_SOURCE/{vault.prefix}": vault.folder for vault in self.vaults}
        places["$HOME_SOURCE/"] = Path(os.path.realpath(self.repository.home.source))
        if self.project.record:
            places["$PROJECT/"] = self.stores.workspace.root
        return places

    def _record(self) -> dict[str, str]:
        path = self.stores.personal / CARRIED
        if not self.stores.allows("personal", path) or not path.is_file():
            return {}
        record = read_record(path)
        if record.get("history") != self.history:
            return {}
        return {key: str(value) for key, value in record.items() if key != "format"}

    def _base(self, home: Tree) -> Tree:
        """The mirror as the store last matched it. With no base, a merge deletes nothing on either side."""
        if self._matched is not None:
            return self._matched
        commit = self._record().get(self.parts[0], "")
        if self.prefix + MARKER not in home or not self.repository.is_in_history(commit):
            return {}
        base = beneath(self.repository.tree(commit), self.prefix)
        # A folder that is gone as a whole was cleaned away, and is filled again.
        present = tuple(self.prefix + part for part in self.parts if (self.stores.personal / part).exists())
        return {name: file for name, file in base.items() if name.startswith(present)}

    def record_base(self, commit: str, home: Tree) -> None:
        record = self._record()
        if self.prefix + MARKER in home and record.get(self.parts[0]) != commit:
            fields = record | {"history": self.history, self.parts[0]: commit}
            write_atomic(self.stores.personal_folder() / CARRIED, record_bytes(**fields), 0o600, durable=True)
