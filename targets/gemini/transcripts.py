"""Gemini CLI's chat files."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

ROLES = {"user": "user", "gemini": "assistant"}
COMPACTED = "Got it. Thanks for the additional context!"  # Gemini has the model say this after a summary.
OWN_COMMAND = "I ran the following shell command:\n```sh\n"  # Gemini saves `!command` and its output as a prompt.
STEERING = r"(?s)User steering update:\s*<user_input>(.*)</user_input>"
ENDED = ("success", "error", "cancelled")
EXITED = r"(?m)^Exit Code: (-?\d+)$"
SHELL_FRAME = r"(?m)^(?:</?untrusted_context>|(?:Exit Code|Process Group PGID|Signal|Directory): .*)$\n?|^Output: "
CANCELLATIONS: api.Endings = {r"\[Operation Cancelled\] Reason: User denied": api.REFUSED, "": api.INTERRUPTED}
ERRORS: api.Endings = {
    r'Tool execution (?:for "[^"]+" )?(?:denied by policy|requires user confirmation)': api.DENIED,
}
# What a command prints comes after `Output: `, and before the lines that say how it ended.
OUTPUTS: dict[str, api.Endings] = {
    "run_shell_command": {
        "Command was automatically cancelled": api.TIMED_OUT,
        "Command was cancelled by user": api.INTERRUPTED,
        "Command (?:moved to|is running in) background": api.IN_BACKGROUND,
        r".*\nSignal: (?P<signal>[1-9]\d*|SIG\w+)\n(?:Background PIDs: [^\n]*\n)?Process Group PGID: ": api.KILLED,
    },
    "exit_plan_mode": {
        r"Plan rejected\. User feedback:(?P<feedback>.*?)(?:\n\nThe plan is stored at: .*)?$": api.PLAN_REJECTED,
        "Plan rejected|User cancelled the plan approval": api.PLAN_REJECTED,
    },
    "ask_user": {"User dismissed ask_user": api.REFUSED},
}
TOOLS: api.Tools = {
    **dict.fromkeys(("write_file", "replace"), tool_calls.edit),
    "run_shell_command": tool_calls.command,
    "write_todos": tool_calls.task_list,
    "exit_plan_mode": tool_calls.plan,
    "ask_user": tool_calls.question,
}


class Gemini(api.JsonLines):
    request_sign = rb'"type": ?"user", ?"content": ?(?!\[\{"functionResponse)[\["]'
    work_sign = rb'"name": ?"(?:write_file|replace|write_todos|exit_plan_mode|ask_user)"|^\{"\$set": ?\{"messages"'

    def patterns(self, session: str) -> list[str]:
        return api.under(api.tool_home("GEMINI_CLI_HOME", ""), f".gemini/tmp/*/chats/session-*-{session[:8]}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        if "type" in record:
            return None
        with suppress(OSError):
            return record["sessionId"], (path.parent.parent / ".project_root").read_text("utf-8", "replace").strip()
        return record["sessionId"], ""

    def is_subagent(self, record: Record) -> bool:
        return record.get("kind") == "subagent"

    def is_kept_for(self, transcript: api.Transcript, root: Path) -> bool:
        folder = transcript.path.parent.parent
        with suppress(AttributeError, OSError, ValueError):
            listed = json.loads((folder.parent.parent / "projects.json").read_bytes())
            return bool(listed.get("projects", listed).get(str(root)) == folder.name)
        return False

    def has_compacted(self, transcript: api.Transcript, offset: int) -> bool:
        """Gemini announces a compaction before every turn."""
        with open(transcript.path, "rb") as file:
            file.seek(offset)
            return any(COMPACTED.encode() in line for line in file)

    def is_replay(self, record: Record, follows_replay: bool) -> bool:
        """The turns that it keeps are written again with new ids, up to the next record that is no turn."""
        return record.get("content") == [{"text": COMPACTED}] or (follows_replay and "type" in record)

    def message(self, record: Record) -> api.Message | None:
        # What was shown leaves out the files that `@name` pulls in. A reply is written again as its tool calls run.
        content = record.get("displayContent") or record["content"]
        role, time = ROLES.get(record["type"]), record.get("timestamp")
        if role == "user":
            content = [_without_steering(text) for text in _prompts(content)]
        return api.message(role, content, time, ("session_context", "state_snapshot"), record.get("id", ""))

    def work(self, transcript: api.Transcript, in_full: bool) -> api.Reading:
        """A summary is saved as the user's turn, and only the fixed reply that follows shows what it is."""
        reading = super().work(transcript, in_full)
        steps: list[api.Step] = []
        for step in reading.steps:
            if not (isinstance(step, api.Message) and step.text == COMPACTED):
                steps.append(step)
            elif steps and isinstance(steps[-1], api.Message) and steps[-1].role == "user":
                steps[-1] = api.Summary(steps[-1].text, step.time)
        return reading._replace(steps=steps)

    def work_steps(self, record: Record) -> Iterator[api.Step]:
        if "$set" in record:
            yield from _rewritten_summary(api.blocks_of(record["$set"].get("messages")))
            return
        text, time = api.text_of(record["content"]), record.get("timestamp")
        if record["type"] == "error":
            yield api.stop_on_error(text, time)
        elif record["type"] == "info" and text.startswith("Request cancelled"):
            yield api.Stop(api.INTERRUPTED, "", time)
        elif record["type"] == "info" and "Response truncated due to token limits" in text:
            yield api.cut_off(time, precedes_reply=True)
        elif snapshot := _snapshot(record):
            yield api.Summary(snapshot, time)
        for call in api.blocks_of(record.get("toolCalls")):
            yield api.call_step(TOOLS, call["name"], call.get("id"), call.get("args"), time)
            if call.get("status") in ENDED:
                yield _result(call, time)


def _prompts(content: object) -> list[str]:
    return [text for text in api.texts_of(content) if not text.startswith(OWN_COMMAND)]


def _without_steering(text: str) -> str:
    """What the user types while the model works is wrapped in instructions for the model."""
    if steering := re.match(STEERING, text):
        return steering[1]
    return text


def _snapshot(turn: Record) -> str:
    text = "\n".join(_prompts(turn["content"]))
    if turn["type"] != "user" or "</state_snapshot>" not in text:
        return ""
    return text.partition("<state_snapshot>")[2].partition("</state_snapshot>")[0].strip()


def _rewritten_summary(turns: list[Record]) -> Iterator[api.Step]:
    """Some versions save a compaction as the whole new history, whose other turns have been read before."""
    for turn, reply in pairwise(turns):
        if api.text_of(reply["content"]) == COMPACTED:
            summary = _snapshot(turn) or api.typed_text(api.text_of(turn["content"]), ("session_context",))
            yield api.Summary(summary, turn.get("timestamp"))


def _result(call: Record, time: object) -> api.Result:
    responses = [
        part["functionResponse"]["response"] for part in call.get("result") or () if "functionResponse" in part
    ]
    output = "\n".join(str(response.get("output") or response.get("error") or "") for response in responses)
    endings = OUTPUTS.get(call["name"], {})
    if call["status"] == "cancelled":
        endings = CANCELLATIONS
    elif call["status"] == "error":
        endings = {**ERRORS, **endings}
    if early := api.early_result(endings, call["id"], output.removeprefix("<untrusted_context>\n"), time):
        return early._replace(output=re.sub(SHELL_FRAME, "", output))
    status = api.exit_status(EXITED, output)
    if status is None and call["status"] == "success":
        status = 0  # Gemini states the exit code only when it is not zero.
    has_failed = bool(status) or call["status"] != "success"
    return api.Result(call["id"], re.sub(SHELL_FRAME, "", output), time, has_failed, status)


READER = Gemini()
