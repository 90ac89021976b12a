"""Note that a session is alive, and what it was last asked.

Where a harness sends no start event after a compaction, the next prompt also brings the brief.
"""

from __future__ import annotations

from agnostic_ai.base.git import Git
from agnostic_ai.handlers._session import event_stores, event_transcript
from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.sessions.archiving.suggest_state import is_suggesting
from agnostic_ai.sessions.checkout import StatusQuery, current_branch
from agnostic_ai.sessions.heartbeats import PROMPTS, Heartbeat, beating
from agnostic_ai.sessions.prompts import users_words
from agnostic_ai.sessions.snapshot import shortened

EVENT = "prompt-submit"
BUILTIN = "handoff-hook"
FLAGS = ()
IS_GUARD = False


def handle(event: Event) -> Reply | None:
    if is_suggesting() or not event.session:
        return None
    prompt = shortened(users_words(event.prompt, ("task-notification",))) if event.name == EVENT else ""
    stores, branch, compacting = event_stores(event), current_branch(Git(event.workspace.root)), -1
    with beating(stores, event.target, event.session, branch) as fields:
        if prompt:
            compacting = fields["compacting"]
            fields |= {"prompts": [*fields["prompts"], prompt][-PROMPTS:], "heard": fields["heard"] + 1}
            fields |= {"has_ended": False, "compacting": -1}
    if compacting < 0 or not _has_compacted(event, compacting):
        return None
    from agnostic_ai.sessions.brief import brief

    own, query = Heartbeat(event.session, event.target, branch), StatusQuery(Git(event.workspace.root))
    return Reply(brief(stores, own, query, after_compaction=True))


def _has_compacted(event: Event, offset: int) -> bool:
    found = event_transcript(event)
    return found is None or found[0].has_compacted(found[1], offset)
