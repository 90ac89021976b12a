"""What the commands that show a work state have in common."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.errors import bad_input
from agnostic_ai.sessions.clock import stamp
from agnostic_ai.sessions.excerpts import excerpt, outcome, telling_part
from agnostic_ai.sessions.transcripts import Reader, reader_of
from agnostic_ai.sessions.work.describing import COMMANDS, LIMIT
from agnostic_ai.sessions.work.files import Files
from agnostic_ai.sessions.work.finding import Finder, known_readers
from agnostic_ai.sessions.work.state import Work
from agnostic_ai.sessions.work.wording import command_for_more


def readers_with(targets: Iterable[object]) -> dict[str, Reader]:
    """The shipped readers, and those of the plugins among these targets."""
    readers = known_readers({})
    for name in map(str, targets):
        if name not in registry.shipped_names() and registry.is_installed(name):
            hooks = registry.get_target(name).hooks
            if hooks and (reader := reader_of(hooks.wire._asdict())):
                readers[name] = reader
    return readers


def finder_here(targets: Iterable[object], root: Path) -> Finder:
    return Finder(root, readers_with(targets))


def require_reader(target: str, readers: Mapping[str, Reader]) -> Reader:
    if target not in readers:
        raise bad_input(f"{target}'s transcripts cannot be read yet", f"there are readers for {', '.join(readers)}")
    return readers[target]


def session_fields(work: Work) -> dict[str, Any]:
    session = work.session
    return {
        "target": session.target,
        "session": session.transcript.session,
        "path": str(session.transcript.path),
        "cwd": session.transcript.cwd,
        "updated": stamp(session.active),
        "unfinished": work.is_unfinished,
        "stop": {"reason": work.stop.reason, "text": excerpt(work.stop.text, 400)},
        "request": excerpt(work.lead.text, LIMIT) if work.lead else "",
    }


def work_fields(work: Work, files: Files, text: str) -> dict[str, Any]:
    """`text` is the work state as a model gets it. The other fields are redacted too, and each is bounded."""
    failure = None
    if (failed := work.failure) and failed.result:
        failure = {"command": excerpt(failed.text, 1000), "output": telling_part(failed.result.output, 2000)}
    commands = [
        {"command": excerpt(each.text, 1000), "status": each.result and each.result.status, "outcome": outcome(each)}
        for each in work.commands[-COMMANDS:]
    ]
    return session_fields(work) | {
        "tasks": [{"text": excerpt(task.text, 1000), "state": task.state} for task in work.tasks],
        "files": [{"path": excerpt(path, 1000), "state": state} for path, state in files.edited.items()],
        "commands": commands,
        "failure": failure,
        "more": command_for_more(work.session),
        "text": text,
    }
