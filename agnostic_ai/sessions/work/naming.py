"""Finds the session that the user names by its id, the start of its id, or its file."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from pathlib import Path

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.spelling import some
from agnostic_ai.sessions.json_lines import JsonLines
from agnostic_ai.sessions.transcripts import Reader
from agnostic_ai.sessions.work.finding import Finder, Session, session_of

LISTING = "see `agnostic-ai switch --list`"


def named_session(finder: Finder, name: str, target: str = "") -> Session:
    path = Path(os.path.expanduser(name))
    if path.is_file():
        return _in_file(finder, path, target)
    if not re.fullmatch(r"[\w-]+", name):
        raise bad_input("there is no such file", f"name a transcript or a session's id; {LISTING}", name)
    for each in _targets(finder, target):
        if session := finder.located(each, name):
            return session
    here = (session for session in finder.sessions() if target in ("", session.target))
    fitting = {session.key: session for session in here if session.transcript.session.startswith(name)}
    if not fitting:
        raise bad_input(f"no session has the id `{name}`", LISTING)
    if len(fitting) > 1:
        ids = some(session.transcript.session for session in fitting.values())
        raise bad_input(f"`{name}` fits {len(fitting)} sessions", f"give more of the id: {ids}")
    return next(iter(fitting.values()))


def _targets(finder: Finder, target: str) -> list[str]:
    return [name for name in finder.readers if target in ("", name)]


def _in_file(finder: Finder, path: Path, target: str) -> Session:
    if path.suffix in (".zst", ".gz"):
        raise bad_input("this transcript is compressed", "unpack it first", str(path))
    name = writer_of(finder.readers, path, target)
    if name is None:
        whose = target or "any harness that can be read"
        raise bad_input(f"this is damaged, or no transcript of {whose}", f"check the file, or {LISTING}", str(path))
    reader = finder.readers[name]
    sessions = [session_of(name, reader, transcript) for transcript in reader.within(path)]
    if len(sessions) > 1:  # A database holds many sessions, which their ids find again.
        return next(filter(finder.is_ours, reversed(sessions)), sessions[-1])
    return sessions[0]._replace(named_by=str(path.absolute()))


def writer_of(readers: Mapping[str, Reader], path: Path, target: str = "") -> str | None:
    """The harness that wrote a file. Formats overlap, so the reader that knows it best is asked first."""
    names = [target] if target else sorted(readers, key=lambda name: -_fit(readers[name], path))
    return next((name for name in names if readers[name].within(path)), None)


def _fit(reader: Reader, path: Path) -> int:
    """How well a reader knows the file: its opening, its folder, its prompts and its times."""
    if not isinstance(reader, JsonLines) or not (opening := reader.opening(path)):
        return 0
    return 1 + len(reader.last_prompts(opening[1], 3)) + bool(reader.last_active(opening[1])) + bool(opening[1].cwd)
