"""Factory Droid's session files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

EXITED = r"(?:\[Process exited with code |^Error: Command failed \(exit code: )(-?\d+)[\])]"
# The error of a command that ran starts with its exit code, so it matches none of these.
ERRORS: api.Endings = {
    "Tool execution cancelled by user": api.REFUSED,
    "Plan not approved": api.PLAN_REJECTED,
    r"Error: (?:This command is blocked by|Tool \S+ is not permitted)": api.DENIED,
    "Error: Exec ended early: insufficient permission": api.DENIED,
}
# These count only for an output with no exit code.
OUTPUTS: api.Endings = {
    r"Background process started \(PID: \d+\)\nCommand: ": api.IN_BACKGROUND,
    r"Command timed out after \d+ seconds": api.TIMED_OUT,
}
CUT_OFF = "Your previous response ended before completion"
OUTCOMES = {"completed": api.FINISHED, "cancelled": api.INTERRUPTED}
TOOLS: api.Tools = {
    **dict.fromkeys(("Create", "Edit", "MultiEdit", "ApplyPatch"), tool_calls.edit),
    "Execute": tool_calls.command,
    "TodoWrite": tool_calls.task_list,
    "ExitSpecMode": tool_calls.plan,
    "AskUser": tool_calls.question,
}


class Factory(api.JsonLines):
    request_sign = rb'"role": ?"user", ?"content": ?(?:"|\[\{"type": ?"(?:text|image))'
    work_sign = (
        rb'"(?:compaction_state|todo_state|Create|Edit|MultiEdit|ApplyPatch|TodoWrite|ExitSpecMode)"'
        rb'|"(?:Tool execution cancelled|Plan not approved)'
    )

    def patterns(self, session: str) -> list[str]:
        folder = api.tool_home("FACTORY_HOME_OVERRIDE", "") / ".factory/sessions"
        return api.under(folder, f"*/{session}.jsonl", f"{session}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        if record["type"] != "session_start":
            return None
        return record["id"], record.get("cwd", "")

    def is_subagent(self, record: Record) -> bool:
        return bool(record.get("callingSessionId"))

    def parent(self, record: Record) -> str:
        return str(record.get("parent") or "")

    def message(self, record: Record) -> api.Message | None:
        said = record["message"]
        is_context = str(record.get("id")).startswith("context-") or said.get("visibility") in ("llm_only", "user_only")
        if record["type"] != "message" or is_context:
            return None
        return api.message(said["role"], said["content"], record.get("timestamp"), ("system-notification",))

    def work_steps(self, record: Record) -> Iterator[api.Step]:
        kind, time = record["type"], record.get("timestamp")
        if kind == "compaction_state":
            yield api.Summary(str(record["summaryText"]), time)
        elif kind == "todo_state":
            yield api.Tasks(tool_calls.tasks_in(record["todos"]["todos"]), time)
        elif kind == "agent_turn_outcome" and record["reason"] in OUTCOMES:
            yield api.Stop(OUTCOMES[record["reason"]], "", time)
        elif kind == "agent_turn_outcome":
            yield api.stop_on_error(record["reason"].replace("_", " "), time)
        elif kind == "message" and record["message"].get("visibility") == "llm_only" and _asks_for_the_rest(record):
            yield api.cut_off(time)
        elif kind == "message":
            for block in api.blocks_of(record["message"]["content"]):
                if block.get("type") == "tool_use":
                    yield api.call_step(TOOLS, block["name"], block.get("id"), block.get("input"), time)
                elif block.get("type") == "tool_result":
                    yield _result(block, time)


def _asks_for_the_rest(record: Record) -> bool:
    return api.text_of(record["message"]["content"]).startswith(CUT_OFF)


def _result(block: Record, time: object) -> api.Result:
    output = api.text_of(block.get("content"))
    if block.get("is_error") and (early := api.early_result(ERRORS, block["tool_use_id"], output, time)):
        return early
    status = api.exit_status(EXITED, output)
    if status is None and (early := api.early_result(OUTPUTS, block["tool_use_id"], output, time)):
        return early
    has_failed = bool(status or block.get("is_error"))
    return api.Result(block["tool_use_id"], re.sub(EXITED, "", output), time, has_failed, status)


READER = Factory()
