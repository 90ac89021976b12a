"""Reads what a user's hook printed. The harnesses' reply shapes do not clash, so one reader knows them all."""

from __future__ import annotations

import json
from typing import Any

from agnostic_ai.hooks.event import Reply

NO_REASON = "Blocked by a hook."
_DECISIONS = ("permissionDecision", "permission", "decision", "action")
_REASONS = (
    "permissionDecisionReason",
    "reason",
    "agent_message",
    "agentMessage",
    "errorMessage",
    "stopReason",
    "user_message",
    "userMessage",
    "message",
)
_CONTEXTS = ("additionalContext", "additional_context", "context", "contextModification")
_INPUTS = ("updatedInput", "updated_input", "modifiedArgs", "overrideInput", "tool_input")
_NESTS = ("hookSpecificOutput", "hook_specific_output")


def parsed_answer(output: str) -> dict[str, Any] | None:
    """The result is None for plain text."""
    try:
        answer = json.loads(output)
    except ValueError:
        return None
    if isinstance(answer, dict):
        return answer
    return None


def reason_in(answer: dict[str, Any]) -> str:
    return _first(answer, _REASONS, str) or ""


def reply_in(answer: dict[str, Any], event: str) -> Reply:
    """The strictest decision counts where an answer holds several."""
    decisions = {str(level.get(key)).lower() for level in _levels(answer) for key in _DECISIONS}
    reason = reason_in(answer) or NO_REASON
    reply = Reply(
        context=_first(answer, _CONTEXTS, str) or _injected_text(answer),
        notice=_first(answer, ("systemMessage", "system_message"), str) or "",
    )
    if answer.get("continue") is False:
        return reply._replace(halt=reason)
    if decisions & {"deny", "block"} or answer.get("cancel") is True:
        return reply._replace(block=reason)
    if event == "stop" and "continue" in decisions:
        return reply._replace(block=reason)
    if event == "stop" and answer.get("followup_message"):
        return reply._replace(block=str(answer["followup_message"]))
    if event == "before-tool":
        return _with_permission(reply, answer, decisions)
    return reply


def _with_permission(reply: Reply, answer: dict[str, Any], decisions: set[str]) -> Reply:
    reply = reply._replace(new_input=_first(answer, _INPUTS, dict))
    if decisions & {"ask", "force_ask"}:
        return reply._replace(ask=reason_in(answer) or "A hook asks for your approval.")
    # Elsewhere `allow` means only that the hook has no objection. In Claude's spelling it skips the user's prompt.
    approves = _first(answer, ("permissionDecision",), str) == "allow" or answer.get("decision") == "approve"
    return reply._replace(approves=approves)


def _levels(answer: dict[str, Any]) -> list[dict[str, Any]]:
    return [*(answer[key] for key in _NESTS if isinstance(answer.get(key), dict)), answer]


def _first(answer: dict[str, Any], keys: tuple[str, ...], kind: type) -> Any:
    for key in keys:
        for level in _levels(answer):
            if level.get(key) and isinstance(level[key], kind):
                return level[key]
    return None


def _injected_text(answer: dict[str, Any]) -> str:
    steps = answer.get("injectSteps")
    if not isinstance(steps, list):
        return ""
    texts = [_first(step, ("ephemeralMessage", "userMessage"), str) for step in steps if isinstance(step, dict)]
    return "\n\n".join(filter(None, texts))
