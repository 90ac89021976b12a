"""Copilot CLI's event logs."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

ROLES = {"user.message": "user", "assistant.message": "assistant"}
REPLIES = ("assistant.message", "session.task_complete")
EXITED = r"<[^<>\n]*with exit code (-?\d+)>"
ERRORS: api.Endings = {
    r"The user rejected this tool call\.?(?: User feedback:(?P<feedback>.*))?": api.REFUSED,
    "Permission denied because no interactive user|Permission to run this tool was denied": api.DENIED,
}
OUTPUTS: api.Endings = {
    r"Plan not approved\. User feedback:(?P<feedback>.*?)(?:Please update the plan based on this feedback[^\n]*)?$": (
        api.PLAN_REJECTED
    ),
    "Plan not approved": api.PLAN_REJECTED,
    r"<command started in (?:detached )?background(?: with \w+: (?P<process>[^\s<>]+))?[^<>]*>$": api.IN_BACKGROUND,
    r".*<command with shellId: (?P<process>[^\s<>]+) is still running[^<>]*>$": api.IN_BACKGROUND,
    r"<command with id: [^\s<>]+ stopped>$": api.STOPPED,
}
QUOTED = r"'((?:[^']|'')*)'"


def _sql(call: api.Call) -> api.Step:
    """Copilot's task list is a table, which the model changes with SQL. These are its two usual statements."""
    query, items = str(call.argument("query")), []
    if re.match(r"(?i)\s*insert\b[\w ]* into todos\s*\(\s*id\s*,\s*title", query):
        rows = re.findall(rf"\(\s*{QUOTED}\s*,\s*{QUOTED}", re.split(r"(?i)into todo_deps", query)[0])
        items = [api.Task(title.replace("''", "'"), api.PENDING, key) for key, title in rows]
    for status, keys in re.findall(r"(?i)update todos set status\s*=\s*'(\w+)'[^;]*?where id([^;]+)", query):
        items += [api.Task("", tool_calls.task_state(status), key) for key in re.findall(QUOTED, keys)]
    if not items:
        return api.Activity(call.time)
    return api.Tasks(tuple(items), call.time, is_partial=True)


def _created_file(call: api.Call) -> api.Step:
    if re.search(r"session-state[/\\][\w-]+[/\\]plan\.md$", str(call.argument("path"))):
        return api.Plan(str(call.argument("file_text")), call.time)
    return tool_calls.edit(call)


def _proposal(call: api.Call) -> api.Step:
    """The call has only a summary of the plan, which is in `plan.md`."""
    return api.Plan("", call.time, call.id)


def _poll(call: api.Call) -> api.Step:
    return api.Alias(call.id, str(call.arguments.get("shellId")), call.time)


TOOLS: api.Tools = {
    **dict.fromkeys(("read_bash", "stop_bash", "read_powershell", "stop_powershell"), _poll),
    **dict.fromkeys(("bash", "shell", "powershell"), tool_calls.command),
    **dict.fromkeys(("edit", "str_replace", "apply_patch"), tool_calls.edit),
    "create": _created_file,
    "exit_plan_mode": _proposal,
    "sql": _sql,
    "update_todo": tool_calls.task_list,
    "ask_user": tool_calls.question,
}


class Copilot(api.JsonLines):
    request_sign = rb'"user\.message"'
    work_sign = (
        rb'"(?:session\.compaction_complete|create|edit|apply_patch|sql|update_todo|exit_plan_mode)"'
        rb'|"(?:The user rejected|Plan not approved)'
    )

    def patterns(self, session: str) -> list[str]:
        return api.under(api.tool_home("COPILOT_HOME", ".copilot"), f"session-state/{session}/events.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        if record["type"] != "session.start":
            return None
        return record["data"]["sessionId"], record["data"].get("context", {}).get("cwd")

    def session_named_by(self, path: Path) -> str:
        if path.name == "events.jsonl":
            return path.absolute().parent.name
        return super().session_named_by(path)

    def message(self, record: Record) -> api.Message | None:
        data = record["data"]
        if _is_subagents(record) or str(data.get("source")).startswith(("skill", "system")):
            return None
        if data.get("isAutopilotContinuation"):
            return None
        if record["type"] == "session.task_complete" and data.get("success") is not False:
            return api.message("assistant", data.get("summary"), record.get("timestamp"))
        return api.message(ROLES.get(record["type"]), data["content"], record.get("timestamp"))

    def work_steps(self, record: Record) -> Iterator[api.Step]:
        if _is_subagents(record):
            return
        kind, data, when = record["type"], record["data"], record.get("timestamp")
        if data.get("isAutopilotContinuation") or (kind == "assistant.message" and data.get("toolRequests")):
            yield api.Activity(when)
        elif kind == "tool.execution_start":
            yield api.call_step(TOOLS, data["toolName"], data["toolCallId"], data.get("arguments"), when)
        elif kind == "tool.execution_complete":
            yield _result(data, when)
        elif kind == "system.notification" and isinstance(status := data["kind"].get("exitCode"), int):
            yield api.Result(str(data["kind"]["shellId"]), "", when, bool(status), status, has_output=False)
        elif kind == "session.compaction_complete" and data.get("summaryContent"):
            yield api.Summary(str(data["summaryContent"]), when)
        elif kind == "session.task_complete":
            yield _completion(data, when)
        elif kind == "session.usage_record":
            yield from _reply_ending(data["usage"], when)
        elif kind == "session.error":
            yield api.stop_on_error(str(data["message"]), when, data.get("errorType"))
        elif kind == "abort":
            yield api.Stop(api.INTERRUPTED, "", when)

    def present_tasks(self, transcript: api.Transcript) -> api.Tasks | None:
        path = transcript.path.with_name("session.db")
        if not path.is_file():
            return None
        with suppress(api.InputError), api.opened_database(path, "Copilot") as database:
            rows = database.execute("SELECT title, status, id FROM todos ORDER BY rowid").fetchall()
            if rows:
                return api.Tasks(tuple(api.Task(str(t), tool_calls.task_state(s), str(key)) for t, s, key in rows))
        return None

    def has_saved_reply(self, transcript: api.Transcript) -> bool:
        """Events reach the file about a tenth of a second late, which is after the stop hook has started."""
        if not os.environ.get("COPILOT_CLI"):
            return True
        # A reply whose stop hooks have ended is the previous one.
        records = (r for r in self.last_records(transcript) if r.get("type") in (*REPLIES, *ROLES, "hook.end"))
        last = next((r for r in records if r.get("data", {}).get("hookType") in (None, "agentStop")), {})
        return last.get("type") in REPLIES and not last.get("data", {}).get("toolRequests")


def _is_subagents(record: Record) -> bool:
    return bool(record.get("agentId") or record["data"].get("parentToolCallId"))


def _completion(data: Record, when: object) -> api.Step:
    """In autopilot the model ends its work with a tool call, which Copilot may decline to accept."""
    if data.get("outcome") == "blocked":
        return api.Stop(api.FAILED, str(data.get("reason") or "the task is blocked"), when)
    if data.get("success") is False:
        return api.Activity(when)
    return api.Stop(api.FINISHED, "", when)


def _reply_ending(usage: Record, when: object) -> Iterator[api.Step]:
    """Copilot asks again for a reply that was cut off, and saves a reply only after its last try."""
    if usage.get("interactionType") != "conversation-agent":
        return
    if usage.get("finishReason") == "length":
        yield api.cut_off(when, precedes_reply=True)
    elif usage.get("finishReason") == "stop":
        yield api.Stop(api.FINISHED, "", when)


def _result(data: Record, when: object) -> api.Result:
    error = data.get("error") or {}
    output = str((data.get("result") or {}).get("content") or error.get("message") or "")
    status = api.exit_status(EXITED, output)
    # An error with the code `failure` has the tool's own words.
    is_denial = output == error.get("message") and error.get("code") != "failure"
    if status is None and (
        early := api.early_result(ERRORS if is_denial else OUTPUTS, data["toolCallId"], output, when)
    ):
        return early
    has_failed = bool(status) or data.get("success") is False
    return api.Result(data["toolCallId"], re.sub(EXITED, "", output), when, has_failed, status)


READER = Copilot()
