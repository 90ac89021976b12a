"""Save the git state and the last prompts before a compaction and when a session ends."""

from __future__ import annotations

from contextlib import suppress

from agnostic_ai.errors import InputError
from agnostic_ai.git import Git
from agnostic_ai.hooks.event import Event
from agnostic_ai.hooks.handlers._session import event_stores
from agnostic_ai.sessions import checkout, snapshot
from agnostic_ai.sessions.heartbeats import PROMPTS, beating, heartbeat_of
from agnostic_ai.sessions.suggest_state import is_suggesting
from agnostic_ai.sessions.transcripts import reader_of

EVENT = "pre-compact"
BUILTIN = "handoff-hook"


def handle(event: Event) -> None:
    if is_suggesting():
        return
    stores, git = event_stores(event), Git(event.workspace.root)
    branch, status = checkout.current_branch(git), checkout.status(git)
    beat = heartbeat_of(stores, event.target, event.session)._replace(branch=branch)
    if not beat.heard:  # the prompt hook has spared us the transcript otherwise
        beat = beat._replace(prompts=_prompts_in_transcript(event) or beat.prompts)
    if event.session:
        with beating(stores, event.target, event.session, branch) as fields:
            fields |= {"prompts": beat.prompts, "changed": len(status.changes)}
            fields["has_ended"] = event.name == "session-end"
    snapshot.save(stores, beat, status, checkout.last_commits(git, snapshot.COMMITS) if status.head else [])


def _prompts_in_transcript(event: Event) -> list[str]:
    reader = reader_of(event.dialect)
    with suppress(InputError, OSError):  # the git state is worth saving without them
        if reader and (transcript := reader.locate(event.session, event.transcript)):
            return list(map(snapshot.shortened, reader.last_prompts(transcript, PROMPTS)))
    return []
