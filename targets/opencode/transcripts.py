"""OpenCode's database, which holds every session."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

if TYPE_CHECKING:
    from sqlite3 import Connection

OWNER = "OpenCode"
MESSAGES = "SELECT time_created, id, data FROM message WHERE session_id = ?"
NEWEST_FIRST = "ORDER BY time_created DESC, id DESC"
BATCH = 2000
WHOLE_MESSAGES, SEARCHED_MESSAGES, OLDER_REQUESTS = 200, 1000, 100
REFUSAL = "The user rejected permission to use this specific tool call"
ERRORS: api.Endings = {
    rf"(?:Error: )?{REFUSAL}(?: with the following feedback:(?P<feedback>.*))?": api.REFUSED,
    "The user has specified a rule which prevents": api.DENIED,
    "Tool execution aborted": api.INTERRUPTED,
}
# OpenCode adds these notes to the output of a command that has no exit status.
NOTES: api.Endings = {
    r".*metadata>\n\w+ tool terminated command after exceeding timeout": api.TIMED_OUT,
    r".*metadata>\nUser aborted the command": api.INTERRUPTED,
}
TOOLS: api.Tools = {
    **dict.fromkeys(("write", "edit", "multiedit", "patch", "apply_patch"), tool_calls.edit),
    "bash": tool_calls.command,
    "todowrite": tool_calls.task_list,
    "question": tool_calls.question,
}


class OpenCode(api.ReaderDefaults):
    """A session with a parent is a subagent's, and no conversation with the user."""

    def find(self) -> list[api.Transcript]:
        return [transcript for path in _databases() for transcript in self.within(path)]

    def within(self, path: Path) -> list[api.Transcript]:
        if not api.is_database(path):
            return []
        with api.opened_database(path, OWNER) as database:
            if not api.has_table(database, "session"):
                return []
            rows = database.execute("SELECT id, directory FROM session WHERE parent_id IS NULL ORDER BY time_created")
            return [api.Transcript(path, *row) for row in rows]

    def recent(self, root: Path) -> Iterator[tuple[float, api.Transcript]]:
        query = """SELECT (SELECT max(time_created) FROM message WHERE session_id = session.id), id, directory
            FROM session WHERE parent_id IS NULL"""
        found = []
        for path in _databases():
            with api.opened_database(path, OWNER) as database:
                found += [(row[0] / 1000, api.Transcript(path, *row[1:])) for row in database.execute(query) if row[0]]
        yield from sorted(found, key=lambda pair: pair[0], reverse=True)

    def locate(self, session: str, path: str) -> api.Transcript | None:
        for found in filter(Path.is_file, [Path(path)] if path else _databases()):
            with api.opened_database(found, OWNER) as database:
                if database.execute("SELECT 1 FROM session WHERE id = ? AND parent_id IS NULL", [session]).fetchone():
                    return api.Transcript(found, session)
        return None

    def copied_from(self, transcript: api.Transcript, is_archived: Callable[[str], bool]) -> api.Transcript | None:
        """A fork names no parent, but its copy of the first message keeps the time."""
        query = """SELECT other.id FROM session AS own, session AS other
            WHERE own.id = ?1 AND other.time_created < own.time_created AND EXISTS (
                SELECT 1 FROM message WHERE session_id = other.id AND time_created < own.time_created
                AND time_created = (SELECT min(time_created) FROM message WHERE session_id = ?1))
            ORDER BY other.time_created DESC"""
        with api.opened_database(transcript.path, OWNER) as database:
            row = database.execute(query, [transcript.session]).fetchone()
        return api.Transcript(transcript.path, row[0]) if row else None

    def read(self, transcript: api.Transcript, position: api.Position) -> api.Batch:
        after = position.get("after") or [-1, ""]
        with api.opened_database(transcript.path, OWNER) as database:
            query = f"{MESSAGES} AND (time_created, id) > (?, ?) ORDER BY time_created, id LIMIT {BATCH}"
            rows = database.execute(query, [transcript.session, *after]).fetchall()
            has_more = len(rows) == BATCH
            rows = rows[: _finished(database, rows)]
            steps = [step for row in rows for step in _steps(database, *row)]
        if rows:
            after = list(rows[-1][:2])
        messages = [step for step in steps if isinstance(step, api.Message)]
        return api.Batch(messages, {"after": after}, not position, has_more and bool(rows), steps)

    def work(self, transcript: api.Transcript, in_full: bool) -> api.Reading:
        with api.opened_database(transcript.path, OWNER) as database:
            rows = database.execute(f"{MESSAGES} {NEWEST_FIRST}", [transcript.session]).fetchall()
            is_skimmed = len(rows) > WHOLE_MESSAGES and not in_full
            tasks = None
            if is_skimmed:
                older = islice(_worth_reading(database, rows[WHOLE_MESSAGES:-1]), OLDER_REQUESTS)
                rows = [*rows[:WHOLE_MESSAGES], *older, rows[-1]]
                tasks = _present_tasks(database, transcript.session)
            return api.Reading([step for row in reversed(rows) for step in _steps(database, *row)], tasks, is_skimmed)

    def last_prompts(self, transcript: api.Transcript, count: int) -> list[str]:
        with api.opened_database(transcript.path, OWNER) as database:
            rows = database.execute(f"{MESSAGES} {NEWEST_FIRST} LIMIT 500", [transcript.session])
            steps = (
                step for row in rows if json.loads(row[2]).get("role") == "user" for step in _steps(database, *row)
            )
            return list(islice((step.text for step in steps if isinstance(step, api.Message)), count))[::-1]


def _databases() -> list[Path]:
    """`OPENCODE_DB` names one more database, by a full path or by one that starts in the data folder."""
    folder = api.tool_home("XDG_DATA_HOME", ".local/share") / "opencode"
    found = set(folder.glob("opencode*.db"))
    named = api.named_path("OPENCODE_DB")
    if named and (folder / named).is_file():
        found.add(folder / named)
    return sorted(found)


def _worth_reading(database: Connection, older: list[Any]) -> Iterator[Any]:
    """The requests and summaries, and the newer of the replies in which the user refused a call."""
    refusal = "SELECT 1 FROM part WHERE message_id = ? AND instr(data, ?)"
    for place, row in enumerate(older):
        _, name, data = row
        is_said = '"user"' in data or '"summary":true' in data
        if is_said or (place < SEARCHED_MESSAGES and database.execute(refusal, [name, REFUSAL]).fetchone()):
            yield row


def _present_tasks(database: Connection, session: str) -> api.Tasks | None:
    if not api.has_table(database, "todo"):
        return None
    rows = database.execute("SELECT content, status FROM todo WHERE session_id = ? ORDER BY position", [session])
    return api.Tasks(tuple(api.Task(text, tool_calls.task_state(status)) for text, status in rows))


def _finished(database: Connection, rows: list[Any]) -> int:
    """How many rows come before one that is being written. A reply that another has followed was abandoned."""
    for index in reversed(range(len(rows))):
        info = json.loads(rows[index][2])
        if info.get("role") == "assistant":
            if "completed" not in info.get("time", {}):
                return index
            break
    if rows and not database.execute("SELECT 1 FROM part WHERE message_id = ?", [rows[-1][1]]).fetchone():
        return len(rows) - 1
    return len(rows)


def _steps(database: Connection, created: int, name: str, data: str) -> Iterator[api.Step]:
    rows = database.execute("SELECT data FROM part WHERE message_id = ? ORDER BY id", [name]).fetchall()
    with suppress(*api.UNKNOWN_SHAPE):
        info, parts = json.loads(data), [json.loads(row[0]) for row in rows]
        if info.get("summary") is True:
            yield api.Summary(api.text_of(parts), created)
            return
        if said := api.message(info.get("role"), [part for part in parts if not part.get("synthetic")], created):
            yield said
        for part in parts:
            if part.get("type") == "tool":
                yield from _tool_steps(part, created)
        if info.get("role") == "assistant":
            yield from _ending(info, created)


def _tool_steps(part: Record, time: object) -> Iterator[api.Step]:
    call_id, state = part["callID"], part["state"]
    yield api.call_step(TOOLS, part["tool"], call_id, state.get("input"), time)
    if state["status"] == "error":
        error = str(state.get("error", ""))
        yield api.early_result(ERRORS, call_id, error, time) or api.Result(call_id, error, time, has_failed=True)
    elif state["status"] == "completed":
        output, status = str(state.get("output", "")), (state.get("metadata") or {}).get("exit")
        notes = NOTES if part["tool"] == "bash" and status is None else {}
        yield api.early_result(notes, call_id, output, time) or api.Result(call_id, output, time, bool(status), status)


def _ending(info: Record, time: object) -> Iterator[api.Step]:
    """OpenCode retries a 429 without end and records nothing of it, so that shows only as a reply that is not done."""
    error = info.get("error")
    if error and error["name"] == "MessageAbortedError":
        yield api.Stop(api.INTERRUPTED, "", time)
    elif error:
        details = error.get("data") or {}
        yield api.stop_on_error(str(details.get("message") or error["name"]), time, details.get("statusCode"))
    elif "completed" not in info.get("time", {}):
        yield api.Activity(time)
    elif info.get("finish") == "length":
        yield api.cut_off(time)


READER = OpenCode()
