"""Qwen Code's chat files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

INJECTED = ("qwen:user-prompt-submit-context", "task-notification")
MID_TURN = "[User message received during tool execution]: "
EXITED = r"(?m)^Exit Code: (-?\d+)$"
# Older releases start with the command, and have shorter labels.
SHELL_HEAD = r"^(?:Command|Directory): .*?\nOutput(?: \(stdout and stderr combined\))?: "
SHELL_TAIL = r"\n(?:(?:Execution )?Error: \(none\)\n)?Exit Code: \S+\nSignal: .*"
SHELL_FRAME = f"(?s){SHELL_HEAD}|{SHELL_TAIL}"
CANCELLED = r"(?:\[tool_call bridge cancelled\] )?\[Operation Cancelled\]"
ERRORS: api.Endings = {
    rf'{CANCELLED} Reason: User did not allow|Tool "[^"]+" was canceled by the user': api.REFUSED,
    CANCELLED: api.INTERRUPTED,
    r'This "[^"]+" invocation was denied by permission rules|Qwen Code requires permission to use': api.DENIED,
}
# What a command prints comes after the frame's head, and before the lines that say how it ended.
OUTPUTS: dict[str, api.Endings] = {
    "run_shell_command": {
        "Command timed out after": api.TIMED_OUT,
        "Command was cancelled by user": api.INTERRUPTED,
        r"Background shell started(?:\.\nid: (?P<process>\w+))?": api.IN_BACKGROUND,
        r'Foreground command ".*?" promoted to background(?: as (?P<process>\w+))?': api.IN_BACKGROUND,
        r".*\nSignal: (?P<signal>[1-9]\d*|SIG\w+)\nProcess Group PGID: (?!.*\nSignal: )": api.KILLED,
    },
    "exit_plan_mode": {"Plan execution was not approved": api.PLAN_REJECTED},
    "ask_user_question": {"User declined to answer": api.REFUSED},
}
TOOLS: api.Tools = {
    **dict.fromkeys(("write_file", "edit", "notebook_edit"), tool_calls.edit),
    "run_shell_command": tool_calls.command,
    "todo_write": tool_calls.task_list,
    "exit_plan_mode": tool_calls.plan,
    "ask_user_question": tool_calls.question,
}


class Qwen(api.JsonLines):
    request_sign = rb'"type": ?"user"'
    work_sign = rb'"(?:chat_compression|write_file|edit|todo_write|exit_plan_mode|ask_user_question)"'

    def patterns(self, session: str) -> list[str]:
        folder = api.named_path("QWEN_RUNTIME_DIR") or api.tool_home("QWEN_HOME", ".qwen")
        return api.under(folder, f"projects/*/chats/{session}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        if "parts" not in record["message"]:
            return None
        return record["sessionId"], record.get("cwd", "")

    def parent(self, record: Record) -> str:
        return str(record["forkedFrom"]["sessionId"])

    def message(self, record: Record) -> api.Message | None:
        is_injected = record["type"] == "user" and record.get("provenance", "real_user") != "real_user"
        if record.get("isSidechain") or is_injected:
            return None
        texts = [text.lstrip().removeprefix(MID_TURN) for text in api.texts_of(record["message"]["parts"])]
        return api.message(record["type"], texts, record.get("timestamp"), INJECTED)

    def work_steps(self, record: Record) -> Iterator[api.Step]:
        if record.get("isSidechain"):
            return
        time = record.get("timestamp")
        if record["type"] == "system":
            yield from _system_steps(record["subtype"], record["systemPayload"], time)
            return
        if record.get("subtype") == "notification":
            for text in api.texts_of(record["message"]["parts"]):
                yield from _noticed_end(text, time)
            return
        for part in api.blocks_of(record["message"]["parts"]):
            if call := part.get("functionCall"):
                name, arguments = call["name"], call.get("args")
                if name == "tool_call":  # A tool that is loaded on demand is called through this one.
                    name, arguments = arguments["name"], arguments["arguments"]
                yield api.call_step(TOOLS, name, call.get("id"), arguments, time)
            elif answer := part.get("functionResponse"):
                yield _result(answer, time)

    def has_saved_reply(self, transcript: api.Transcript) -> bool:
        """On a busy disk, the reply of a resumed session reaches the file after the stop hook has started."""
        last = next((record for record in self.last_records(transcript) if "message" in record), {})
        if last.get("type") != "assistant":
            return False
        return not any("functionCall" in part for part in api.blocks_of(last["message"].get("parts")))


def _system_steps(kind: str, payload: Record, time: object) -> Iterator[api.Step]:
    if kind == "chat_compression":
        yield api.Summary(api.text_of(payload["compressedHistory"][0]["parts"]), time)
    elif kind == "ui_telemetry":
        event = payload["uiEvent"]
        if event["event.name"] == "qwen-code.api_error" and not event.get("subagent_name"):
            yield api.stop_on_error(str(event.get("error_message", "")), time, event.get("status_code"))


def _noticed_end(notice: str, time: object) -> Iterator[api.Result]:
    """Qwen tells the model when a command in the background has ended, with the last of its output."""
    from html import unescape

    fields = {name: unescape(text) for name, text in re.findall(r"<([\w-]+)[^<>]*>([^<>]*)</\1>", notice)}
    if fields.get("kind") != "shell":
        return
    process, output = fields["task-id"], fields.get("output-tail", "")
    if fields["status"] == "cancelled":
        yield api.Result(process, output, time, ending=api.STOPPED)
    elif "signal" in fields:
        yield api.Result(process, output, time, True, ending=f"{api.KILLED} by signal {fields['signal']}")
    elif "exit-code" in fields:
        status = int(fields["exit-code"])
        yield api.Result(process, output, time, bool(status), status)


def _result(answer: Record, time: object) -> api.Result:
    response = answer["response"]
    output = str(response.get("output") or response.get("error") or "")
    endings = OUTPUTS.get(answer.get("name", ""), {})
    if "error" in response:
        endings = {**ERRORS, **endings}
    if early := api.early_result(endings, answer["id"], output, time):
        return early._replace(output=re.sub(SHELL_FRAME, "", output))
    status = api.exit_status(EXITED, output)
    return api.Result(answer["id"], re.sub(SHELL_FRAME, "", output), time, bool(status) or "error" in response, status)


READER = Qwen()
