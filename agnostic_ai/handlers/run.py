"""Run a user's hook under the portable contract, in a harness that takes only its own JSON.

Plain output is context, exit status 2 blocks with stderr as the reason, and any other failure blocks nothing.
"""

from __future__ import annotations

import json
import subprocess
import sys
from typing import Any

from agnostic_ai.hooks.event import Event, Reply, field
from agnostic_ai.model.events import COMMON_EVENTS

EVENT = "session-start"
FLAGS = ("argv",)
IS_GUARD = True
BUILTIN = ""


def handle(event: Event) -> Reply:
    common = {"session_id": event.session, "prompt": event.prompt, "tool_name": event.tool}
    common |= {"hook_event_name": COMMON_EVENTS[event.name], "cwd": str(event.cwd)}
    payload = {key: value for key, value in {**common, "tool_input": event.tool_input}.items() if value} | event.payload
    done = subprocess.run(json.loads(event.options["argv"]), input=json.dumps(payload).encode(), capture_output=True)
    out, err = (data.decode(errors="replace").strip() for data in (done.stdout, done.stderr))
    if done.returncode == 2 and _can_block(event):
        return Reply(block=err or "Blocked by a hook.")
    if err:
        print(err, file=sys.stderr)
    if done.returncode:
        return Reply(status=2 if done.returncode == 2 else 0)
    try:
        answer = json.loads(out)
    except ValueError:
        answer = None
    if isinstance(answer, dict):
        return _translated(event, answer) or Reply(verbatim=out)
    return Reply(context=out if event.name in ("session-start", "prompt-submit") else "")


def _can_block(event: Event) -> bool:
    return event.name == "before-tool" or (event.name == "stop" and bool(event.dialect.get("resume")))


def _translated(event: Event, answer: dict[str, Any]) -> Reply | None:
    """A reply in Claude's shapes."""
    nested = answer.get("hookSpecificOutput")
    if _can_block(event) and (field(nested, "permissionDecision") == "deny" or answer.get("decision") == "block"):
        return Reply(
            block=str(field(nested, "permissionDecisionReason") or answer.get("reason") or "Blocked by a hook.")
        )
    if (context := field(nested, "additionalContext")) and answer.keys() <= {"hookSpecificOutput", "systemMessage"}:
        return Reply(context=str(context), notice=str(answer.get("systemMessage") or ""))
    return None
