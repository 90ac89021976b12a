"""Codex's rollout files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

INJECTED = (
    *("environment_context", "user_instructions", "skill", "turn_aborted", "user_shell_command"),
    *("subagent_notification", "hook_prompt", "codex_internal_context", "goal_context"),
)
GOAL_CONTEXTS = ('<codex_internal_context source="goal">', "<goal_context>")
OBJECTIVE = r"(?s)<(?:untrusted_)?objective>(.*?)</"
REVIEW = r"(?s)<user_action>\s*<context>[^<]*</context>\s*<action>review</action>"
# The editor extension and the desktop app put their context before one of these headings.
REQUEST_HEADING, SHORT_REQUEST_HEADING = "## My request for Codex:", "\n## My request:"
FILES_HEADING = "# Files mentioned by the user:"
CALLS = ("function_call", "custom_tool_call", "local_shell_call")
OUTPUTS = ("function_call_output", "custom_tool_call_output")
EXITED = r"(?m)^(?:Process exited with code|Exit code:) (-?\d+)$"
RUNNING = r"(?m)^Process running with session ID (\d+)$"
# What a command prints comes after a header, so it matches none of these.
ENDINGS: api.Endings = {
    r"(?:Wall time: [\d.]+ seconds\naborted by user|aborted by user after [\d.]+s)$": api.INTERRUPTED,
    r"(?:exec command |patch )?rejected by user$": api.REFUSED,
    r'exec_command failed[^\n]*Rejected\(\\?"rejected by user': api.REFUSED,
    r'exec_command failed.*?CreateProcess \{ message: "Rejected\(': api.DENIED,
    "patch rejected: |approval policy is |This action was rejected due to": api.DENIED,
}
FAILURES = (
    r"apply_patch verification failed|exec_command failed|failed to parse function arguments"
    r"|(?:Command|Tool call) blocked by PreToolUse hook"
)
# Older versions give a command that failed in the sandbox as a printed Rust value, with its output in a string.
FAILED_IN_SANDBOX = (
    r"(?s)exec_command failed.*?ExecToolCallOutput \{ exit_code: (-?\d+),"
    r'.*aggregated_output: StreamOutput \{ text: \\?"(.*?)\\?", truncated_after_lines'
)
SUMMARY_OPENING = r"^Another language model started to solve this problem[^\n]*\n+"


def _poll(call: api.Call) -> api.Step:
    return api.Alias(call.id, f"process {call.argument('session_id')}", call.time)


TOOLS: api.Tools = {
    **dict.fromkeys(("exec_command", "shell", "shell_command", "local_shell", "container.exec"), tool_calls.command),
    "write_stdin": _poll,
    "apply_patch": tool_calls.edit,
    "update_plan": tool_calls.task_list,
    "request_user_input": tool_calls.question,
}


class Codex(api.JsonLines):
    request_sign = rb'"role": ?"user"|"thread_goal_updated"'
    work_sign = (
        rb'"(?:compacted|update_plan|apply_patch|FileChange|Plan|request_user_input)"|"\{\\"answers'
        rb'|"(?:patch rejected|aborted) by user'
    )

    def patterns(self, session: str) -> list[str]:
        name = f"rollout-*-{session}.jsonl"
        return api.under(_home(), f"sessions/*/*/*/{name}", f"archived_sessions/{name}")

    def unreadable(self) -> list[Path]:
        return [*_home().glob("sessions/*/*/*/rollout-*.jsonl.zst"), *_home().glob("archived_sessions/*.jsonl.zst")]

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        if record["type"] != "session_meta":
            return None
        return record["payload"]["id"], record["payload"].get("cwd")

    def is_subagent(self, record: Record) -> bool:
        source = record["payload"].get("source")
        return record["payload"].get("thread_source") == "subagent" or (
            isinstance(source, dict) and "subagent" in source
        )

    def parent(self, record: Record) -> str:
        return str(record["payload"].get("forked_from_id") or "")

    def message(self, record: Record) -> api.Message | None:
        item = record["payload"]
        if objective := _objective(item):
            # Codex repeats the goal for each turn, and the id makes that one request.
            return api.message("user", objective, record.get("timestamp"), id="goal")
        if record["type"] != "response_item" or item["type"] != "message":
            return None
        if (record.get("metadata") or {}).get("compaction_output"):
            return None
        content = item["content"]
        if item["role"] == "user":
            # Recent versions say where each block comes from. In older ones only its wording tells.
            kinds = (item.get("internal_chat_message_metadata_passthrough") or {}).get("content_item_kinds") or ()
            if len(kinds) == len(content):
                content = [b for b, kind in zip(content, kinds, strict=True) if kind.startswith(("user", "unknown"))]
            content = [text for text in api.texts_of(content) if not text.startswith("# AGENTS.md instructions")]
            content = [_as_typed(text) for text in content]
        return api.message(item["role"], content, record.get("timestamp"), INJECTED)

    def work_steps(self, record: Record) -> Iterator[api.Step]:
        item, time = record["payload"], record.get("timestamp")
        if record["type"] == "compacted" and item.get("message"):
            yield api.Summary(re.sub(SUMMARY_OPENING, "", item["message"]), time)
        elif record["type"] == "event_msg":
            yield from _event(item, time)
        elif record["type"] != "response_item":
            return
        elif item["type"] in CALLS:
            arguments = item.get("arguments") or item.get("input") or item.get("action")
            yield api.call_step(TOOLS, item.get("name", "local_shell"), item.get("call_id"), arguments, time)
        elif item["type"] in OUTPUTS:
            yield _output(item["call_id"], api.text_of(item["output"]), time)
        elif item.get("phase") == "commentary" or _goal_context(item):
            yield api.Activity(time)


def _home() -> Path:
    return api.tool_home("CODEX_HOME", ".codex")


def _goal_context(item: Record) -> str:
    """The prompt with which Codex starts another turn towards the goal that `/goal` set."""
    if item.get("role") != "user":
        return ""
    return next((text for text in api.texts_of(item["content"]) if text.startswith(GOAL_CONTEXTS)), "")


def _objective(item: Record) -> str:
    """A goal that changes within a turn is changed by the model, and not by the user."""
    if item.get("type") == "thread_goal_updated" and item["goal"]["status"] == "active" and not item.get("turnId"):
        return str(item["goal"]["objective"])
    if (context := _goal_context(item)) and (escaped := re.search(OBJECTIVE, context)):
        return escaped[1].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return ""


def _as_typed(text: str) -> str:
    """A prompt without what was put around it, but with the paths of the files that the user attached."""
    if text.startswith("<user_action>") and re.match(REVIEW, text):
        return "/review"  # The findings follow as a reply.
    context, _, request = text.rpartition(REQUEST_HEADING)
    if not context and text.lstrip().startswith(FILES_HEADING):
        context, _, request = text.rpartition(SHORT_REQUEST_HEADING)
    listed = context.partition(FILES_HEADING)[2].partition("\n# ")[0]
    if listed and (paths := re.findall(r"(?m)^## .+?: (.+)$", listed)):
        return api.with_files(request, paths)
    return request


def _output(call_id: str, output: str, time: object) -> api.Step:
    if output.startswith("write_stdin failed"):
        return api.Activity(time)  # Only the poll has failed, and that says nothing of the command.
    if failed := re.match(FAILED_IN_SANDBOX, output):
        return api.Result(call_id, re.sub(r"\\+n", "\n", failed[2]), time, True, int(failed[1]))
    if early := api.early_result(ENDINGS, call_id, output, time):
        return early
    if output.startswith('{"output"') and (wrapped := api.parse_record(output.encode(errors="replace"))):
        status = wrapped["metadata"]["exit_code"]
        return api.Result(call_id, str(wrapped["output"]), time, bool(status), status)
    header, has_body, body = output.partition("Output:\n")
    if running := re.search(RUNNING, header):
        return api.Alias(f"process {running[1]}", call_id, time)
    status = api.exit_status(EXITED, header)
    if status is not None and has_body:
        return api.Result(call_id, body, time, bool(status), status)
    return api.Result(call_id, output, time, bool(re.match(FAILURES, output)))


def _event(event: Record, time: object) -> Iterator[api.Step]:
    if event["type"] == "item_completed":
        yield from _completed(event["item"]["type"], event["item"]["id"], event["item"], time)
    elif event["type"] in ("exec_command_end", "patch_apply_end"):
        yield from _completed(event["type"], event["call_id"], event, time)
    elif event["type"] == "turn_aborted":
        yield api.Stop(api.INTERRUPTED, "", time)
    elif event["type"] == "error":
        yield api.stop_on_error(str(event["message"]), time, event.get("codex_error_info"))
    elif event["type"] == "task_complete" and (error := event.get("error")):
        yield api.stop_on_error(str(error["message"]), time, error.get("codex_error_info"))
    elif event["type"] == "task_complete" and event.get("last_agent_message"):
        yield api.Stop(api.FINISHED, "", time)


def _completed(kind: str, call_id: str, item: Record, time: object) -> Iterator[api.Step]:
    """A model that calls its tools from a script leaves no record of them but these."""
    if kind in ("CommandExecution", "exec_command_end"):
        yield api.Command(call_id, tool_calls.command_text(item.get("command", "")), time)
        yield _item_result(call_id, item, item.get("aggregated_output"), time)
    elif kind in ("FileChange", "patch_apply_end"):
        yield api.Edit(call_id, tuple(item.get("changes") or ()), time)
        yield _item_result(call_id, item, item.get("stderr"), time)
    elif kind == "Plan":
        yield api.Plan(str(item["text"]), time)


def _item_result(call_id: str, item: Record, output: object, time: object) -> api.Result:
    if item.get("status") == "declined":
        return api.Result(call_id, "", time, ending=api.REFUSED)
    status = item.get("exit_code")
    has_failed = bool(status) or item.get("success") is False or item.get("status") == "failed"
    return api.Result(call_id, str(output or ""), time, has_failed, status)


READER = Codex()
