"""Tell a starting session where the work stands, and who else is at it."""

from __future__ import annotations

from contextlib import suppress

from agnostic_ai.base.git import Git
from agnostic_ai.handlers._session import event_finder, event_stores
from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.sessions import heartbeats
from agnostic_ai.sessions.brief import brief
from agnostic_ai.sessions.checkout import current_branch
from agnostic_ai.sessions.suggest_state import is_suggesting

EVENT = "session-start"
BUILTIN = "handoff-hook"
FLAGS = ()
IS_GUARD = False


def handle(event: Event) -> Reply | None:
    if is_suggesting():
        return None
    stores, branch = event_stores(event), current_branch(Git(event.workspace.root))
    is_compacted = event.payload.get("source") == "compact"
    with suppress(OSError):  # In a read-only checkout the brief is still worth having.
        heartbeats.expire(stores)
        if event.session:
            with heartbeats.beating(stores, event.target, event.session, branch) as fields:
                fields["has_ended"] = False
                if is_compacted:
                    fields["compacting"] = -1
    own = heartbeats.Heartbeat(event.session, event.target, branch)
    if is_compacted or _brings_work_state(event.prompt):
        return Reply(brief(stores, own, is_compacted))
    return Reply(brief(stores, own, is_compacted, lambda: event_finder(event)))


def _brings_work_state(prompt: str) -> bool:
    if not prompt:
        return False
    from agnostic_ai.sessions.transcripts import WORK_STATE_TAG

    return f"<{WORK_STATE_TAG}>" in prompt
