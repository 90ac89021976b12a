"""Lists a worktree's sessions in every harness, the latest first, and opens no more transcripts than it must."""

import heapq
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import Git
from agnostic_ai.base.resources import resource
from agnostic_ai.sessions.clock import seconds_of
from agnostic_ai.sessions.steps import Reading
from agnostic_ai.sessions.transcripts import Reader, Transcript, as_work_reader, every_step, reader_of

# Sessions are listed by their file's time and ranked by their last step. These bound the search for a later step.
RIVALS, STRANGERS = 4, 20
HOOK_PATIENCE = 200  # A hook gives up after this many transcripts of other folders.


class Session(NamedTuple):
    target: str
    reader: Reader
    transcript: Transcript
    changed: float  # This is the time of its file.
    active: float = 0.0  # This is the time of its last step.
    named_by: str = ""  # This is its path, if it was given as a file, where its id may not find it.

    @property
    def key(self) -> str:
        return f"{self.target}:{self.transcript.session}"

    def dated(self) -> "Session":
        last = 0.0
        if reader := as_work_reader(self.reader):
            with suppress(OSError):
                last = seconds_of(reader.last_active(self.transcript) or 0)
        return self._replace(active=min(last or self.changed, self.changed))

    def read(self, in_full: bool = False) -> Reading:
        if reader := as_work_reader(self.reader):
            return reader.work(self.transcript, in_full)
        return Reading(list(every_step(self.reader, self.transcript)))


class Finder:
    def __init__(self, folder: Path, readers: Mapping[str, Reader], patience: int | None = None) -> None:
        self.folder = folder
        self.git = Git(folder)
        self.top = self.git.top
        self.root = self.top or folder
        self.readers = readers
        self.patience = patience
        self.problems: list[str] = []  # Each says what could not be read, and so was passed over.
        self._is_ours: dict[str, bool] = {}

    def listed(self) -> Iterator[Session]:
        """The sessions by the time of their files, the newest first. Some may be of other folders."""
        return heapq.merge(*map(self._recent, self.readers), key=lambda session: -session.changed)

    def sessions(self) -> Iterator[Session]:
        waiting: list[Session] = []
        strangers = 0
        for session in self.listed():
            while waiting and (waiting[0].active >= session.changed or len(waiting) > RIVALS or strangers > STRANGERS):
                yield waiting.pop(0)
            if self.is_ours(session):
                waiting = sorted([*waiting, session.dated()], key=lambda each: -each.active)
                strangers = 0
            else:
                strangers += 1
            if self.patience is not None and strangers > self.patience:
                break
        yield from waiting

    def is_ours(self, session: Session) -> bool:
        """Whether it began in this worktree, or moved here. A worktree or repository nested in this one is another."""
        cwd = session.transcript.cwd
        if not cwd:
            return any(session.reader.is_kept_for(session.transcript, root) for root in {self.root, self.folder})
        if cwd not in self._is_ours:
            folder = Path(os.path.realpath(cwd))
            is_inside = folder == self.root or (folder.is_relative_to(self.root) and self.root != Path.home())
            self._is_ours[cwd] = is_inside and Git(folder).top == self.top
        return self._is_ours[cwd] or self._has_moved_here(session)

    def _has_moved_here(self, session: Session) -> bool:
        """Claude Code files a session anew when it enters a worktree. Two projects' folders there may share a name."""
        if not self.git.has_linked_worktrees or not session.reader.is_kept_for(session.transcript, self.root):
            return False
        return Git(Path(os.path.realpath(session.transcript.cwd))).common_dir == self.git.common_dir

    def located(self, target: str, session: str) -> Session | None:
        with suppress(InputError, OSError):
            if (reader := self.readers.get(target)) and (transcript := reader.locate(session, "")):
                return session_of(target, reader, transcript)
        return None

    def _recent(self, target: str) -> Iterator[Session]:
        """One harness's broken store must not hide the sessions of the others."""
        reader = self.readers[target]
        try:
            if work_reader := as_work_reader(reader):
                dated = work_reader.recent(self.root)
            else:
                dated = iter(sorted(((found.path.stat().st_mtime, found) for found in reader.find()), reverse=True))
            for changed, transcript in dated:
                yield Session(target, reader, transcript, changed)
        except (InputError, OSError) as error:
            self.problems.append(f"{target}'s sessions were passed over: {error}")


def session_of(target: str, reader: Reader, transcript: Transcript) -> Session:
    return Session(target, reader, transcript, transcript.path.stat().st_mtime).dated()


def known_readers(dialects: Mapping[str, Mapping[str, Any]]) -> dict[str, Reader]:
    """The shipped readers and those of a project's own targets, found without loading any target."""
    folder = resource("targets")
    shipped = (name for name in sorted(os.listdir(folder)) if os.path.isfile(f"{folder}/{name}/transcripts.py"))
    named = {name: {"transcripts": f"agnostic_ai.targets.{name}.transcripts"} for name in shipped}
    readers = {name: reader_of(dialect) for name, dialect in {**dialects, **named}.items()}
    return {name: reader for name, reader in readers.items() if reader}
