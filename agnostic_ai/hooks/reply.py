"""A handler's reply in the harness's own shape."""

from __future__ import annotations

import json
from typing import Any

from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.model.events import COMMON_EVENTS


def native_reply(event: Event, reply: Reply) -> str:
    """What to print; nothing if there is nothing to say."""
    dialect, answer = event.dialect, {}
    if reply.block:
        shape = dialect.get("resume") if event.name == "stop" else None
        answer = _filled(shape or dialect["block"], event, reply.block)
    elif reply.context and event.name in dialect["context_events"]:
        if event.name == "prompt-submit" and dialect.get("keeps_last_text"):
            from agnostic_ai.hooks.prompt_texts import with_earlier_texts

            reply = reply._replace(context=with_earlier_texts(event, reply.context))
        shape = dialect["start_context"] if event.name == "session-start" else None
        answer = _filled(shape or dialect["context"], event, fit(reply.context, dialect["cap"]))
    elif event.name == "before-tool":
        answer = dict(dialect["passed"] or {})
    if reply.notice and dialect["notice"]:
        answer |= _filled(dialect["notice"], event, reply.notice)
    return json.dumps(answer, ensure_ascii=False) if answer else ""


def fit(text: str, cap: int) -> str:
    """Cut at a line and say so, before the harness cuts in silence."""
    if len(text) <= cap:
        return text
    kept = text[: cap - 60].rpartition("\n")[0] or text[: cap - 60]
    return f"{kept}\n[{len(text) - len(kept)} more characters were left out]"


def _filled(template: Any, event: Event, text: str) -> Any:
    if isinstance(template, dict):
        return {key: _filled(value, event, text) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(value, event, text) for value in template]
    if template == "$event":
        native = event.dialect["events"].get(event.name, "")
        return native if native[:1].isupper() else COMMON_EVENTS[event.name]
    return text if template == "$text" else template
