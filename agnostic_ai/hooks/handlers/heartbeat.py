"""Note that a session is alive, and what it was last asked."""

from __future__ import annotations

from agnostic_ai.git import Git
from agnostic_ai.hooks.event import Event
from agnostic_ai.hooks.handlers._session import event_stores
from agnostic_ai.sessions.checkout import current_branch
from agnostic_ai.sessions.heartbeats import PROMPTS, beating
from agnostic_ai.sessions.snapshot import shortened
from agnostic_ai.sessions.suggest_state import is_suggesting
from agnostic_ai.sessions.transcripts import typed_text

EVENT = "prompt-submit"
BUILTIN = "handoff-hook"


def handle(event: Event) -> None:
    if is_suggesting() or not event.session:
        return
    prompt = shortened(typed_text(event.prompt, ("task-notification",))) if event.name == EVENT else ""
    with beating(event_stores(event), event.target, event.session, current_branch(Git(event.workspace.root))) as fields:
        if prompt:
            fields |= {"prompts": [*fields["prompts"], prompt][-PROMPTS:], "heard": fields["heard"] + 1}
            fields["has_ended"] = False
