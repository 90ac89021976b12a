"""Tell a starting session where the work stands, and who else is at it."""

from __future__ import annotations

from contextlib import closing, suppress

from agnostic_ai.base.git import Git
from agnostic_ai.base.state_files import seal
from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.sessions.checkout import StatusQuery, current_branch

EVENT = "session-start"
BUILTIN = "handoff-hook"
FLAGS = ()
IS_GUARD = False


def handle(event: Event) -> Reply | None:
    with closing(StatusQuery(Git(event.workspace.root))) as query:
        if seal(event.workspace):  # Then `local/` ignores itself, so git sees nothing that this hook writes.
            query.start()
        return _greet(event, query)


def _greet(event: Event, query: StatusQuery) -> Reply | None:
    """The imports are here so that git looks at the worktree while they load."""
    from agnostic_ai.handlers._session import event_finder, event_stores
    from agnostic_ai.sessions import heartbeats
    from agnostic_ai.sessions.archiving.suggest_state import is_suggesting
    from agnostic_ai.sessions.brief import brief
    from agnostic_ai.sessions.prompts import WORK_STATE_TAG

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
    if is_compacted or f"<{WORK_STATE_TAG}>" in event.prompt:
        return Reply(brief(stores, own, query, is_compacted))
    return Reply(brief(stores, own, query, is_compacted, event_finder(event)))
