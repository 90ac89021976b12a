"""Save the git state and the last prompts before a compaction and when a session ends."""

from __future__ import annotations

import os
from contextlib import suppress

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.git import Git
from agnostic_ai.handlers._session import event_stores, event_transcript
from agnostic_ai.hooks.event import Event
from agnostic_ai.sessions import checkout, snapshot
from agnostic_ai.sessions.archiving.suggest_state import is_suggesting
from agnostic_ai.sessions.heartbeats import PROMPTS, beating, heartbeat_of

EVENT = "pre-compact"
BUILTIN = "handoff-hook"
FLAGS = ()
IS_GUARD = False


def handle(event: Event) -> None:
    if is_suggesting():
        return
    stores, git = event_stores(event), Git(event.workspace.root)
    branch, status = checkout.current_branch(git), checkout.status(git)
    beat = heartbeat_of(stores, event.target, event.session)._replace(branch=branch)
    if not beat.heard:  # The transcript is read only if the prompt hook has reported nothing.
        beat = beat._replace(prompts=_prompts_in_transcript(event) or beat.prompts)
    if event.session:
        with beating(stores, event.target, event.session, branch) as fields:
            fields |= {"prompts": beat.prompts, "changed": len(status.changes)}
            fields["has_ended"] = event.name == "session-end"
            if event.name == EVENT and fields["compacting"] < 0:
                fields["compacting"] = os.path.getsize(event.transcript) if os.path.isfile(event.transcript) else 0
    snapshot.save(stores, beat, status, checkout.last_commits(git, snapshot.COMMITS) if status.head else [])


def _prompts_in_transcript(event: Event) -> list[str]:
    with suppress(InputError, OSError):  # The git state is worth saving without the prompts.
        if found := event_transcript(event):
            reader, transcript = found
            return list(map(snapshot.shortened, reader.last_prompts(transcript, PROMPTS)))
    return []
