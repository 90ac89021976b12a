"""A small file for each session, so that the others know who is at work and who left without a word."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.base.files import locked, write_atomic
from agnostic_ai.base.state_files import read_state
from agnostic_ai.memory.conversations import safe_name
from agnostic_ai.memory.stores import Stores
from agnostic_ai.sessions.clock import DAY, HOUR

FORMAT = 1
FOLDER = "sessions"
LIVE_FOR = HOUR  # A harness that is killed says no goodbye, so a session ends after this much silence.
KEPT_FOR = 7 * DAY
KEPT_FILES = 100
PROMPTS = 5
PARTING_PROMPTS = 2  # A handoff still covers a session that goes on for this many prompts.


class Heartbeat(NamedTuple):
    session: str
    tool: str
    branch: str = ""
    worktree: str = ""
    seen: float = 0.0
    has_ended: bool = False
    prompts: list[str] = []  # These are the last few prompts, redacted.
    heard: int = 0  # This counts the prompts that the prompt hook has reported.
    covered: int = -1  # This was `heard` when a handoff was last written for the session.
    changed: int = 0  # This counts the uncommitted files at its last snapshot.
    compacting: int = -1  # This is the transcript's size when a compaction was announced, until the brief is given.

    @property
    def is_live(self) -> bool:
        return not self.has_ended and time.time() - self.seen < LIVE_FOR

    @property
    def has_handoff(self) -> bool:
        return self.covered >= 0 and self.heard - self.covered <= PARTING_PROMPTS


def path_of(stores: Stores, beat: Heartbeat, suffix: str = ".json") -> Path:
    return stores.personal / FOLDER / f"{safe_name(beat.tool)}-{safe_name(beat.session)}{suffix}"


def heartbeat_of(stores: Stores, tool: str, session: str) -> Heartbeat:
    new = Heartbeat(session, tool)
    return _read(stores, path_of(stores, new)) or new


@contextmanager
def beating(stores: Stores, tool: str, session: str, branch: str) -> Iterator[dict[str, Any]]:
    """Record a sign of life. The caller may change the fields, and must be quick: it holds the lock."""
    with locked(stores.personal_folder(FOLDER)):
        now: dict[str, Any] = {"branch": branch, "worktree": str(stores.workspace.root), "seen": time.time()}
        fields = heartbeat_of(stores, tool, session)._asdict() | now
        yield fields
        _write(stores, Heartbeat(**fields))


def read_all(stores: Stores) -> list[Heartbeat]:
    """The most recently seen first."""
    beats = (_read(stores, Path(file.path)) for file in _files(stores) if file.name.endswith(".json"))
    recent = (beat for beat in beats if beat and time.time() - beat.seen < KEPT_FOR)
    return sorted(recent, key=lambda beat: -beat.seen)


def expire(stores: Stores) -> None:
    """Delete old heartbeats and their snapshots."""
    with suppress(FileNotFoundError):  # Another session may be doing the same.
        files = sorted(_files(stores), key=lambda file: -file.stat().st_mtime)
        for index, file in enumerate(files):
            if index >= KEPT_FILES or time.time() - file.stat().st_mtime > KEPT_FOR:
                os.unlink(file.path)


def tool_at_work(stores: Stores) -> str:
    """The harness that is most likely running this command."""
    here = (beat.tool for beat in read_all(stores) if beat.is_live and beat.worktree == str(stores.workspace.root))
    return os.environ.get("AGNOSTIC_AI_TARGET") or next(here, "unknown")


def mark_handed_off(stores: Stores, branch: str, tool: str) -> None:
    """A handoff covers the session that wrote it, and those that ended on its branch before it."""
    if not _files(stores):
        return
    with locked(stores.personal_folder(FOLDER)):
        beats = read_all(stores)
        live = [beat for beat in beats if beat.is_live and beat.worktree == str(stores.workspace.root)]
        writers = [beat for beat in live if beat.tool == tool]
        if all(beat.tool != tool for beat in beats):  # The writer gave a name that no session has.
            writers = live
        for beat in beats:
            if beat in writers[:1] or (beat.branch == branch and not beat.is_live and not beat.has_handoff):
                _write(stores, beat._replace(covered=beat.heard))


def _files(stores: Stores) -> list[os.DirEntry[str]]:
    folder = stores.personal / FOLDER
    if not folder.is_dir() or folder.is_symlink() or not stores.allows("personal", folder):
        return []
    files = (file for file in os.scandir(folder) if file.name.endswith((".json", ".md")))
    return [file for file in files if file.is_file(follow_symlinks=False)]


def _read(stores: Stores, path: Path) -> Heartbeat | None:
    try:
        fields = json.loads(read_state(stores.keeper, path) or b"")
        if fields.pop("format") != FORMAT:
            return None
        beat = Heartbeat(**fields | {"seen": float(fields.get("seen", 0))})
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        return None
    if not all(map(isinstance, beat, map(type, Heartbeat("", "")))):
        return None
    return beat


def _write(stores: Stores, beat: Heartbeat) -> None:
    write_atomic(path_of(stores, beat), json.dumps({"format": FORMAT, **beat._asdict()}).encode(), 0o600)
