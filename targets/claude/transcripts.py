"""Claude Code's transcripts."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

INJECTED = (
    *("command-message", "local-command-caveat", "local-command-stdout", "local-command-stderr"),
    *("bash-stdout", "bash-stderr", "task-notification", "user-prompt-submit-hook"),
    *("ide_opened_file", "ide_selection", "ide_diagnostics"),
)
NOT_SAID = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")
INTERRUPTION = "[Request interrupted by user"
HOOK_STOP = "Operation stopped by hook: "
FILLERS = ("No response requested.", "Tool loaded.")  # Claude writes these as a reply and as a prompt.
REFUSAL = "The user doesn't want to proceed"
ERRORS: api.Endings = {
    rf"{REFUSAL}.*?the user said:(?P<feedback>.+?)(?:\n\nNote: The user's next message.*)?$": api.REFUSED,
    REFUSAL: api.REFUSED,
    "The user doesn't want to take this action": api.REFUSED,
    re.escape(INTERRUPTION): api.INTERRUPTED,
    "<tool_use_error>(?:Cancelled: parallel tool call|Sibling tool call errored)": api.CANCELLED,
    # Only recent versions mark a denial in the record. In older ones its wording tells.
    "Permission (?:to use|for this action was denied)|Claude requested permissions": api.DENIED,
    "This command requires approval|This Bash command contains multiple operations": api.DENIED,
}
OUTPUTS: api.Endings = {
    r"Command running in background(?: with ID: (?P<process>\w+))?": api.IN_BACKGROUND,
    r"User cancelled the question\. Please continue without": api.REFUSED,  # Conductor's question tool says this.
}
# The summary quotes the command, and then gives its status.
ENDED = r"(?s)<task-notification>\s*<task-id>(\w+)</task-id>.*?<status>(\w+)</status>\s*<summary>(.*?)</summary>"
EXITED = r"exit code (-?\d+)\)?$"
SUMMARY_OPENING = r"^This session is being continued[^\n]*\n+"
SUMMARY_CLOSINGS = ("\nIf you need specific details from before compaction", "\nPlease continue the conversation from")


def _new_task(call: api.Call) -> api.Step:
    return api.Tasks((api.Task(str(call.argument("subject"))),), call.time, is_partial=True)


def _changed_task(call: api.Call) -> api.Step:
    status = call.argument("status")
    task = api.Task(
        str(call.argument("subject")), status and tool_calls.task_state(status), str(call.argument("taskId"))
    )
    return api.Tasks((task,), call.time, is_partial=True)


def _written_file(call: api.Call) -> api.Step:
    """In plan mode the plan is written to a file in Claude's home."""
    if re.search(r"\.claude[/\\]plans[/\\]", str(call.argument("file_path"))):
        return api.Plan(str(call.argument("content")), call.time)
    return tool_calls.edit(call)


TOOLS: api.Tools = {
    **dict.fromkeys(("Bash", "PowerShell"), tool_calls.command),
    **dict.fromkeys(("Edit", "MultiEdit", "NotebookEdit"), tool_calls.edit),
    "Write": _written_file,
    "TodoWrite": tool_calls.task_list,
    "TaskCreate": _new_task,
    "TaskUpdate": _changed_task,
    "ExitPlanMode": tool_calls.plan,
    **dict.fromkeys(("AskUserQuestion", "mcp__conductor__AskUserQuestion"), tool_calls.question),
}


class Claude(api.JsonLines):
    request_sign = rb'"role": ?"user", ?"content": ?(?:"|\[\{"type": ?"(?:text|image))'
    work_sign = (
        rb'"name": ?"(?:Edit|MultiEdit|Write|TodoWrite|TaskCreate|TaskUpdate|ExitPlanMode|\w*AskUserQuestion)"'
        rb'|"(?:queued_command"|Task #|User has answered|Your questions have|The user answered|The user doesn)'
        rb'|"User (?:responses:|cancelled the question)'
    )

    def patterns(self, session: str) -> list[str]:
        return api.under(_home(), f"projects/*/{session}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        if record["type"] in ("user", "assistant") and "content" in record["message"]:
            return record["sessionId"], record.get("cwd", "")
        return None

    def is_subagent(self, record: Record) -> bool:
        if record.get("isSidechain") and record.get("agentId"):
            return True
        # A teammate in a pane of its own has its own transcript, which starts with the task from the team's lead.
        is_in_team = bool(record.get("teamName") and record.get("agentName"))
        return is_in_team and api.text_of(record["message"]["content"]).startswith("<teammate-message ")

    def parent(self, record: Record) -> str:
        return str(record["forkedFrom"]["sessionId"])

    def copied_from(self, transcript: api.Transcript, is_archived: Callable[[str], bool]) -> api.Transcript | None:
        """`--fork-session` names no parent, but its copy keeps the id of the first message."""
        if named := super().copied_from(transcript, is_archived):
            return named
        opening = self.opening(transcript.path)
        if opening is None or not opening[0].get("uuid"):
            return None
        first, folder = opening[0], str(transcript.path.parent)
        began = api.seconds_of(first.get("timestamp"))
        for name in sorted(os.listdir(folder)):
            session, path = name.removesuffix(".jsonl"), os.path.join(folder, name)
            if session not in (name, transcript.session) and is_archived(session):
                with suppress(OSError):
                    if os.path.getmtime(path) >= began and _first_id(path) == first["uuid"]:
                        return api.Transcript(Path(path), session)
        return None

    def message(self, record: Record) -> api.Message | None:
        if any(map(record.get, NOT_SAID)):
            return None
        if record["type"] == "attachment":  # A prompt that is typed while the model works is saved as an attachment.
            attachment = record["attachment"]
            if (attachment["type"], attachment.get("commandMode")) != ("queued_command", "prompt"):
                return None
            said = api.message("user", attachment["prompt"], record.get("timestamp"), INJECTED)
        else:
            said = api.message(record["type"], record["message"]["content"], record.get("timestamp"), INJECTED)
        if said is None or said.text.startswith((INTERRUPTION, HOOK_STOP)) or said.text in FILLERS:
            return None
        if said.text.startswith("<command-name>"):
            words = re.split(r"</?command-(?:name|args)>", said.text)
            return said._replace(text=" ".join(filter(None, map(str.strip, words))))
        if said.text.startswith("<bash-input>"):
            return said._replace(text="!" + said.text.removeprefix("<bash-input>").removesuffix("</bash-input>"))
        return said

    def work_steps(self, record: Record) -> Iterator[api.Step]:
        if record.get("isSidechain"):
            return
        time = record.get("timestamp")
        if record.get("subtype") == "api_error":  # Claude writes this while it waits to try again.
            status = record["error"].get("status", "")
            yield api.stop_on_error(f"API error {status}".strip(), time)
        if record["type"] == "attachment" and record["attachment"]["type"] == "queued_command":
            yield from _noticed_end(api.text_of(record["attachment"]["prompt"]), time)
        if record["type"] not in ("user", "assistant"):
            return
        content = record["message"]["content"]
        text = api.text_of(content)
        if record["type"] == "user":
            yield from _noticed_end(text, time)
        if record.get("isApiErrorMessage"):
            yield api.stop_on_error(text, time, record.get("error"))
        elif record.get("isCompactSummary"):
            yield api.Summary(_summary(text), time)
        elif text.startswith(INTERRUPTION):
            yield api.Stop(api.INTERRUPTED, "", time)
        elif record["message"].get("stop_reason") == "tool_use":
            yield api.Activity(time)
        elif record["message"].get("stop_reason") == "max_tokens":
            yield api.cut_off(time)
        for block in api.blocks_of(content):
            if block.get("type") == "tool_use":
                yield api.call_step(TOOLS, block["name"], block.get("id"), block.get("input"), time)
            elif block.get("type") == "tool_result":
                yield from _result(block, record)

    def present_tasks(self, transcript: api.Transcript) -> api.Tasks | None:
        """Subagents change the list too, which the transcript does not show."""
        if not re.fullmatch(r"[\w-]+", transcript.session):
            return None
        paths = sorted((_home() / "tasks" / transcript.session).glob("*.json"), key=lambda p: (len(p.name), p.name))
        with suppress(OSError):
            if items := tool_calls.tasks_in([api.parse_record(path.read_bytes()) for path in paths]):
                return api.Tasks(items)
        return None


def _home() -> Path:
    return api.tool_home("CLAUDE_CONFIG_DIR", ".claude")


@lru_cache(maxsize=4096)
def _first_id(path: str) -> str:
    if opening := READER.opening(Path(path)):
        return str(opening[0].get("uuid") or "")
    return ""


def _is_denial(record: Record) -> bool:
    """A call that a hook blocked is left as a failure, so that the hook's reason is shown."""
    decision = record.get("permissionDecision") or {}
    return decision.get("decision") == "reject" and decision.get("source") == "config"


def _result(block: Record, record: Record) -> Iterator[api.Step]:
    time = record.get("timestamp")
    output, has_failed = api.typed_text(api.text_of(block.get("content"))), bool(block.get("is_error"))
    details = record.get("toolUseResult")
    if isinstance(details, dict):
        if process := details.get("backgroundTaskId"):  # The user or a timeout may have sent the command there.
            yield api.Result(block["tool_use_id"], output, time, ending=api.IN_BACKGROUND, process=str(process))
            return
        yield from _fetched_end(details, time)
    # The error of a command that ran starts with its exit code, so nothing that it printed can pass for a refusal.
    if early := api.early_result(ERRORS if has_failed else OUTPUTS, block["tool_use_id"], output, time):
        yield early
        return
    if has_failed and _is_denial(record):
        yield api.Result(block["tool_use_id"], output, time, ending=api.DENIED)
        return
    status = None
    if exited := re.match(r"(?:Error: )?Exit code (\d+)\n?", output):
        output, status = output[exited.end() :], int(exited[1])
    elif not has_failed:
        status = 0
    yield api.Result(block["tool_use_id"], output, time, has_failed, status)
    if created := re.match(r"Task #(\d+) created successfully: (.+)", output):
        yield api.Tasks((api.Task(created[2], "", created[1]),), time, is_partial=True)


def _noticed_end(text: str, time: object) -> Iterator[api.Result]:
    """Claude tells the model when a command in the background has ended. Its output is in a file of its own."""
    notice = re.match(ENDED, text)
    if notice is None:
        return
    process, state, summary = notice.groups()
    if state == "killed":
        yield api.Result(process, "", time, ending=api.STOPPED)
    elif (status := api.exit_status(EXITED, summary)) is not None:
        yield api.Result(process, "", time, bool(status), status, has_output=False)


def _fetched_end(details: Record, time: object) -> Iterator[api.Result]:
    """The model may ask for the output of a command in the background, or stop it."""
    task = details.get("task")
    if isinstance(task, dict) and isinstance(status := task.get("exitCode"), int):
        yield api.Result(str(task.get("task_id")), str(task.get("output", "")), time, bool(status), status)
    process = details.get("task_id") or details.get("shell_id")
    if process and str(details.get("message")).startswith(("Successfully stopped", "Successfully killed")):
        yield api.Result(str(process), "", time, ending=api.STOPPED)


def _summary(text: str) -> str:
    """The summary without Claude's instructions around it, and without the analysis that older versions put first."""
    text = re.sub(SUMMARY_OPENING, "", api.typed_text(text))
    for closing in SUMMARY_CLOSINGS:
        text = text.partition(closing)[0]
    if text.startswith("Analysis:") and "\nSummary:" in text:
        text = text.partition("\nSummary:")[2]
    return text.removeprefix("Summary:").strip()


READER = Claude()
