"""A handler's reply in the harness's own shape."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any

from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.model.events import COMMON_EVENTS

_REFUSALS = {"before-tool": "block", "stop": "resume", "prompt-submit": "refuse_prompt"}
_ROOM_FOR_NOTE = 60


def native_reply(event: Event, reply: Reply) -> str:
    """The text to print, which is empty if there is nothing to say."""
    answer = _decision(event, reply)
    if reply.context and not reply.block and event.name in event.dialect["context_events"]:
        context = _context(event, reply.context)
        if isinstance(context, str):
            return context
        answer = _merged(answer, context)
    if reply.notice and event.dialect["notice"]:
        answer |= _filled(event.dialect["notice"], event, reply.notice)
    if not answer:
        return ""
    # PowerShell may decode a program's output in the console's code page, which only ASCII survives.
    return json.dumps(answer, ensure_ascii=os.name == "nt")


def refuses_by_status(event: Event, reply: Reply) -> bool:
    """A harness that has no JSON for a refusal at this event gets exit status 2, with the reason on stderr."""
    return bool(reply.block) and not _refusal_shape(event)


def size_of(text: str, dialect: Mapping[str, Any]) -> int:
    """The harnesses that count characters are written in JavaScript, which counts UTF-16 units."""
    if dialect.get("cap_unit") == "bytes":
        return len(text.encode(errors="replace"))
    return len(text.encode("utf-16-le", "replace")) // 2


def fit(text: str, dialect: Mapping[str, Any]) -> str:
    """Cut at a line and say so, before the harness cuts in silence."""
    if size_of(text, dialect) <= dialect["cap"]:
        return text
    room = dialect["cap"] - _ROOM_FOR_NOTE
    kept = text[:room]
    while (size := size_of(kept, dialect)) > room:
        kept = kept[: len(kept) * room // size]
    kept = kept.rpartition("\n")[0] or kept
    return f"{kept}\n[{len(text) - len(kept)} more characters were left out]"


def _refusal_shape(event: Event) -> Any:
    return event.dialect.get(_REFUSALS.get(event.name, ""))


def _decision(event: Event, reply: Reply) -> dict[str, Any]:
    dialect = event.dialect
    if reply.block:
        return dict(_filled(_refusal_shape(event) or {}, event, reply.block))
    if reply.halt:
        return dict(_filled(dialect["halt"], event, reply.halt))
    if event.name != "before-tool":
        return {}
    answer: dict[str, Any] = dict(dialect["passed"] or {})
    if reply.ask:
        answer = _filled(dialect["ask"], event, reply.ask)
    elif reply.approves and dialect["allow"]:
        answer = _filled(dialect["allow"], event, "")
    if reply.new_input:
        answer = _merged(answer, _filled(dialect["rewrite"], event, reply.new_input))
    return answer


def _context(event: Event, text: str) -> Any:
    dialect = event.dialect
    if event.name == "prompt-submit" and dialect.get("keeps_last_text"):
        from agnostic_ai.hooks.prompt_texts import with_earlier_texts

        text = with_earlier_texts(event, text)
    if event.name in dialect.get("plain_events", ()):
        return fit(text, dialect)
    shape = dialect["context"]
    if event.name == "session-start" and dialect["start_context"]:
        shape = dialect["start_context"]
    return _filled(shape, event, fit(text, dialect))


def _merged(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    shared = [key for key in first if isinstance(first[key], dict) and isinstance(second.get(key), dict)]
    return first | second | {key: first[key] | second[key] for key in shared}


def _filled(template: Any, event: Event, text: Any) -> Any:
    if isinstance(template, dict):
        return {key: _filled(value, event, text) for key, value in template.items()}
    if isinstance(template, list):
        return [_filled(value, event, text) for value in template]
    if template == "$event":
        return _event_name(event)
    if template == "$text":
        return text
    return template


def _event_name(event: Event) -> str:
    """A harness whose own event names are in lower case takes Claude's in a reply."""
    native: str = event.dialect["events"].get(event.name, "")
    if native[:1].isupper():
        return native
    return COMMON_EVENTS[event.name]
