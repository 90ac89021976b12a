"""Run a user's hook in a harness that it was not written for, and translate the payload and the reply.

Plain output is context, exit status 2 blocks with stderr as the reason, and any other failure blocks nothing.
"""

from __future__ import annotations

import json
import re
import sys
from typing import Any

from agnostic_ai.hooks.answers import NO_REASON, parsed_answer, reason_in, reply_in
from agnostic_ai.hooks.calls import Dialect, ToolCall, common_calls, declared_tool, rewritten_input
from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.hooks.payloads import own_payload, payloads_in
from agnostic_ai.hooks.user_process import Finished, runs
from agnostic_ai.model.events import COMMON_DIALECT, COMMON_EVENTS
from agnostic_ai.native.hook_words import from_word

EVENT = "session-start"
FLAGS = ("argv", "dialect", "as", "matcher", "sh", "powershell", "from")
IS_GUARD = True
BUILTIN = ""

_REFUSABLE = ("before-tool", "prompt-submit")


def handle(event: Event) -> Reply:
    if "matcher" in event.options and not _is_matched(event, from_word(event.options["matcher"])):
        return Reply()
    # A command that version 1.0.0 installed names no dialect, and its script expects the harness's own tool names.
    name = event.options.get("dialect", event.target)
    dialect = _dialect(event, name)
    payloads = [own_payload(event)]
    if name != event.target:
        payloads = payloads_in(dialect, event)
    replies = []
    for payload, finished in zip(payloads, runs(event, payloads, dialect.get("root_variable", "")), strict=False):
        reply = _with_native_input(event, dialect, payload, _reply_of(event, dialect, finished))
        replies.append(_within_means(event, reply))
        if replies[-1].block:
            return replies[-1]
    return _joined(replies)


def _dialect(event: Event, name: str) -> Dialect:
    if name == event.target:
        return event.dialect
    if name == COMMON_DIALECT:
        return {"events": COMMON_EVENTS}
    if name in event.cache.get("dialects", {}):
        return dict(event.cache["dialects"][name])
    from agnostic_ai.settings.cache_builder import dialect_of

    return dialect_of(name)


def _is_matched(event: Event, matcher: str) -> bool:
    """This stands in for a harness that ignores matchers. In doubt, the hook runs."""
    tools = event.dialect["calls"]
    known = {name for tool in tools for name in tool["names"].split("|")}
    called = declared_tool(event.dialect, event.call)
    names = [event.tool]
    if called:
        names += [name for tool in tools if tool["common"] == called["common"] for name in tool["names"].split("|")]
    elif not known.issuperset(matcher.split("|")):
        return True
    try:
        return any(re.fullmatch(matcher, name) for name in names)
    except re.error:
        return True


def _reply_of(event: Event, dialect: Dialect, finished: Finished) -> Reply:
    out, err = (data.decode("utf-8-sig", "replace").strip() for data in (finished.stdout, finished.stderr))
    answer = parsed_answer(out)
    if _status_refuses(event, dialect, finished.returncode):
        return Reply(block=err or reason_in(answer or {}) or NO_REASON)
    if err:
        print(err, file=sys.stderr)
    if answer is None:
        return _plain_reply(event, out, finished.returncode)
    reply = reply_in(answer, event.name)
    if finished.returncode:
        return Reply(block=reply.block)
    if dialect is event.dialect and not reply.block and not reply.context:
        return Reply(verbatim=out)
    return reply


def _status_refuses(event: Event, dialect: Dialect, status: int) -> bool:
    if event.name == "before-tool" and "dialect" in event.options and dialect.get("failure_blocks"):
        return status != 0
    return status == 2


def _plain_reply(event: Event, output: str, status: int) -> Reply:
    if status == 0 and event.name in ("session-start", "prompt-submit"):
        return Reply(context=output)
    if status == 0 and event.dialect["takes_plain_output"]:
        return Reply(verbatim=output)
    return Reply()


def _with_native_input(event: Event, dialect: Dialect, payload: dict[str, Any], reply: Reply) -> Reply:
    """A hook may change a call to make it safe, so the call is refused where the change cannot be made."""
    given = ToolCall(payload.get("tool_name", ""), payload.get("tool_input", {}))
    if not reply.new_input or reply.block or given.input | reply.new_input == given.input:
        return reply._replace(new_input=None)
    before = common_calls(dialect, given)[0].input
    after = common_calls(dialect, given._replace(input=given.input | reply.new_input))[0].input
    changes = {key: value for key, value in after.items() if before.get(key) != value}
    new_input = rewritten_input(event.dialect, event.call, changes)
    if new_input and event.dialect["rewrite"]:
        return reply._replace(new_input=new_input)
    return Reply(block=f"A hook wants this call changed. Make it again with: {json.dumps(changes, ensure_ascii=False)}")


def _within_means(event: Event, reply: Reply) -> Reply:
    """What the harness cannot do at this event becomes the nearest thing that grants no more."""
    dialect = event.dialect
    if reply.ask and not event.can_ask:
        return Reply(block=f"This needs the user's approval, so ask the user to do it: {reply.ask}")
    if reply.halt and event.name in _REFUSABLE:
        reply = Reply(block=reply.halt)
    elif reply.halt and not dialect["halt"]:
        reply = Reply(context=reply.halt)
    if reply.block and event.name == "after-tool" and event.name in dialect["context_events"]:
        return Reply(context="\n\n".join(filter(None, [reply.block, reply.context])), notice=reply.notice)
    return reply


def _joined(replies: list[Reply]) -> Reply:
    """One reply for a call that the hook judged in parts."""
    if len(replies) == 1:
        return replies[0]
    if all(reply == Reply(verbatim=reply.verbatim) for reply in replies):
        return Reply(verbatim="\n".join(reply.verbatim for reply in replies if reply.verbatim))
    return Reply(
        context="\n\n".join(dict.fromkeys(reply.context for reply in replies if reply.context)),
        notice="\n".join(dict.fromkeys(reply.notice for reply in replies if reply.notice)),
        ask=next((reply.ask for reply in replies if reply.ask), ""),
        halt=next((reply.halt for reply in replies if reply.halt), ""),
        approves=all(reply.approves for reply in replies),
    )
