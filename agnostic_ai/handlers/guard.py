"""Refuse tool calls that read secrets, destroy work, or edit what is not the agent's to edit."""

from __future__ import annotations

from agnostic_ai.guards.judge import Judge, with_project_paths
from agnostic_ai.guards.refusal import AUTHOR
from agnostic_ai.hooks.event import Event, Reply

EVENT = "before-tool"
BUILTIN = "guards"
IS_GUARD = True
FLAGS = ()


def handle(event: Event) -> Reply | None:
    refusal = Judge(with_project_paths(event)).verdict()
    if refusal is None:
        return None
    if refusal.asks and event.can_ask:
        return Reply(ask=f"The {AUTHOR} `{refusal.rule}` asks: {refusal.reason}")
    return Reply(block=f"Blocked by the {AUTHOR} `{refusal.rule}`: {refusal.reason}")
