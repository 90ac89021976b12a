"""Hermes Agent's database, which holds every session."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import tool_calls

if TYPE_CHECKING:
    from sqlite3 import Connection

STRUCTURED = "\0json:"  # Content that is a list of parts starts with this.
SUMMARY = "[CONTEXT COMPACTION"
ERRORS: api.Endings = {"BLOCKED: User denied": api.REFUSED, "BLOCKED": api.DENIED}
OUTPUT_KEYS = ("output", "output_preview", "error", "user_response")
TIMEOUT = r"\[Command timed out after [\d.]+s\]$"
# Hermes writes these in the user's name.
INJECTED = (
    "[IMPORTANT: Background process ",
    "[System: Your previous ",
    "[System: The previous ",
    "[Your active task list was preserved",
)
ENDED = r"(?s)\[IMPORTANT: Background process (\w+) [^\n]*\(exit code (-?\d+)[^\n]*\nCommand: .*?\nOutput:\n(.*)\]"


def _poll(call: api.Call) -> api.Step:
    return api.Alias(call.id, str(call.argument("session_id")), call.time)


TOOLS: api.Tools = {
    "process": _poll,
    **dict.fromkeys(("write_file", "patch"), tool_calls.edit),
    "terminal": tool_calls.command,
    "clarify": tool_calls.question,
}


class Hermes(api.Rows):
    owner, table = "Hermes", "messages"

    def databases(self) -> list[Path]:
        default = ".hermes"
        if sys.platform == "win32":
            default = str(api.tool_home("LOCALAPPDATA", "AppData/Local") / "hermes")
        return list(api.tool_home("HERMES_HOME", default).glob("state.db"))

    def sessions(self, database: Connection, path: Path) -> Iterator[tuple[float, api.Transcript]]:
        query = """SELECT (SELECT max(timestamp) FROM messages WHERE session_id = sessions.id), id, cwd
            FROM sessions WHERE source != 'subagent'"""
        for changed, session, cwd in database.execute(query):
            if changed:
                yield api.seconds_of(changed), api.Transcript(path, session, cwd or "")

    def rows(self, database: Connection, session: str, after: int) -> Iterable[tuple[Any, ...]]:
        query = """SELECT id, role, content, tool_calls, tool_call_id, timestamp FROM messages
            WHERE session_id = ? AND id > ? AND active = 1 ORDER BY id"""
        return database.execute(query, [session, after])

    def steps(self, row: tuple[Any, ...]) -> Iterator[api.Step]:
        _, role, content, calls, call_id, time = row
        if content and content.startswith(STRUCTURED):
            content = json.loads(content.removeprefix(STRUCTURED))
        text = api.text_of(content)
        if role == "tool":
            yield from _result(call_id, text, time)
        elif text.startswith(SUMMARY):
            yield api.Summary(text, time)
        elif role == "user" and text.startswith(INJECTED):
            yield _notice(text, time)
        elif said := api.message(role, text, time):
            yield said
        for call in json.loads(calls or "[]"):
            yield api.call_step(TOOLS, call["function"]["name"], call["id"], call["function"]["arguments"], time)


def _notice(text: str, time: object) -> api.Step:
    if ended := re.match(ENDED, text):
        status = int(ended[2])
        return api.Result(ended[1], ended[3], time, bool(status), status)
    return api.Activity(time)


def _result(call_id: str, text: str, time: object) -> Iterator[api.Step]:
    """A result is a JSON object. That of the `todo` tool has the whole task list."""
    fields = api.parse_record(text.encode(errors="replace")) or {"output": text}
    status = fields.get("exit_code")
    output = str(next(filter(None, map(fields.get, OUTPUT_KEYS)), ""))
    if early := api.early_result(ERRORS, call_id, str(fields.get("error") or ""), time):
        yield early
    elif output == "Background process started" and "session_id" in fields:
        yield api.Result(call_id, output, time, ending=api.IN_BACKGROUND, process=str(fields["session_id"]))
    elif "killed" in (fields.get("status"), fields.get("completion_reason")):
        yield api.Result(call_id, output, time, ending=api.STOPPED)
    elif status == 124 and re.search(TIMEOUT, output):
        yield api.Result(call_id, output, time, has_failed=True, ending=api.TIMED_OUT)
    else:
        yield api.Result(call_id, output, time, bool(status or fields.get("error")), status)
    if "todos" in fields:
        yield api.Tasks(tool_calls.tasks_in(fields["todos"]), time)


READER = Hermes()
