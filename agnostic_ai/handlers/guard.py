"""Refuse tool calls that read secrets, destroy work, or edit what is not the agent's to edit."""

from __future__ import annotations

from agnostic_ai.guards.judge import Judge, with_project_paths
from agnostic_ai.hooks.event import Event, Reply

EVENT = "before-tool"
BUILTIN = "guards"
IS_GUARD = True
FLAGS = ()


def handle(event: Event) -> Reply | None:
    refusal = Judge(with_project_paths(event)).verdict()
    return Reply(block=f"Blocked by the agnostic-ai guard `{refusal.rule}`: {refusal.reason}") if refusal else None
