"""Cursor's agent transcripts, which often hold no times and no tool results, and its CLI's fuller chat stores."""

from __future__ import annotations

import heapq
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

if TYPE_CHECKING:
    from sqlite3 import Connection

STORE = "store.db"
EXITED = r"(?m)(?:^Exit code:|exited with code) (-?\d+)"
TOOLS: api.Tools = {
    **dict.fromkeys(("Shell", "Bash", "run_terminal_cmd"), tool_calls.command),
    **dict.fromkeys(("Write", "StrReplace", "Delete", "ApplyPatch", "edit_file", "search_replace"), tool_calls.edit),
    **dict.fromkeys(("TodoWrite", "todo_write"), tool_calls.task_list),
    "CreatePlan": tool_calls.plan,
    "AskQuestion": tool_calls.question,
}


class Cursor(api.JsonLines):
    request_sign = rb'"role": ?"user"'
    work_sign = rb'"name": ?"(?:Write|StrReplace|ApplyPatch|TodoWrite|CreatePlan)"'

    def patterns(self, session: str) -> list[str]:
        names = (f"{session}/{session}.jsonl", f"{session}.jsonl")
        return api.under(Path.home() / ".cursor/projects", *(f"*/agent-transcripts/{name}" for name in names))

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        """Only the folder that a transcript is filed in tells its project."""
        if record["role"] in ("user", "assistant") and "content" in record["message"]:
            return path.stem, ""
        return None

    def message(self, record: Record) -> api.Message | None:
        return _message(record["role"], record["message"]["content"], record.get("timestamp"))

    def work_steps(self, record: Record) -> Iterator[api.Step]:
        return _tool_steps(record["message"]["content"], record.get("timestamp"))

    # A session of the CLI may be in both places. Its store is read then, since that has the tools' results.

    def find(self) -> Iterator[api.Transcript]:
        stored = STORES.find()
        yield from stored
        ids = {transcript.session for transcript in stored}
        yield from (transcript for transcript in super().find() if transcript.session not in ids)

    def recent(self, root: Path) -> Iterator[tuple[float, api.Transcript]]:
        stored = sorted(map(_dated, STORES.databases()), reverse=True)
        ids = {transcript.session for _, transcript in stored}
        others = (pair for pair in super().recent(root) if pair[1].session not in ids)
        yield from heapq.merge(stored, others, reverse=True)

    def within(self, path: Path) -> list[api.Transcript]:
        return STORES.within(path) or super().within(path)

    def locate(self, session: str, path: str) -> api.Transcript | None:
        for store in STORES.databases():
            if store.parent.name == session:
                return api.Transcript(store, session)
        return super().locate(session, path)

    def is_kept_for(self, transcript: api.Transcript, root: Path) -> bool:
        if transcript.path.name != STORE:
            return super().is_kept_for(transcript, root)
        from hashlib import md5

        return transcript.path.parent.parent.name == md5(os.fsencode(root), usedforsecurity=False).hexdigest()

    def read(self, transcript: api.Transcript, position: api.Position) -> api.Batch:
        if transcript.path.name == STORE:
            return STORES.read(transcript, position)
        return super().read(transcript, position)

    def work(self, transcript: api.Transcript, in_full: bool) -> api.Reading:
        if transcript.path.name == STORE:
            return STORES.work(transcript, in_full)
        return super().work(transcript, in_full)

    def last_prompts(self, transcript: api.Transcript, count: int) -> list[str]:
        if transcript.path.name == STORE:
            return STORES.last_prompts(transcript, count)
        return super().last_prompts(transcript, count)


class Stores(api.Rows):
    """Each session has a database of blobs. Those that are JSON are its messages."""

    owner, table = "Cursor", "blobs"

    def databases(self) -> list[Path]:
        return list(Path.home().glob(f".cursor/chats/*/*/{STORE}"))

    def sessions(self, database: Connection, path: Path) -> Iterable[tuple[float, api.Transcript]]:
        return [_dated(path)]

    def rows(self, database: Connection, session: str, after: int) -> Iterable[tuple[Any, ...]]:
        return database.execute("SELECT rowid, CAST(data AS BLOB) FROM blobs WHERE rowid > ? ORDER BY rowid", [after])

    def steps(self, row: tuple[Any, ...]) -> Iterator[api.Step]:
        if row[1].startswith(b"{") and (record := api.parse_record(row[1])):
            if said := _message(record["role"], record["content"], record.get("createdAt")):
                yield said
            yield from _tool_steps(record["content"], record.get("createdAt"))


def _dated(store: Path) -> tuple[float, api.Transcript]:
    files = filter(Path.exists, (store, store.with_name(f"{STORE}-wal")))
    changed = max((file.stat().st_mtime for file in files if file.stat().st_size), default=0)
    return changed, api.Transcript(store, store.absolute().parent.name)


def _message(role: str, content: Any, time: object) -> api.Message | None:
    texts = api.texts_of(content)
    if queries := re.findall(r"(?s)<user_query>(.*?)</user_query>", "\n".join(texts)):
        texts = queries
    elif role == "user" and any("<user_info>" in text for text in texts):
        return None
    texts = [text.replace("[REDACTED]", "") for text in texts]  # Cursor writes this in place of its thinking.
    return api.message(role, texts, time, ("attached_files",))


def _tool_steps(content: Any, time: object) -> Iterator[api.Step]:
    """The two kinds of transcript spell the same blocks differently."""
    for block in api.blocks_of(content):
        call_id = block.get("toolCallId") or block.get("tool_use_id") or block.get("id") or ""
        if block.get("type") in ("tool_use", "tool_call", "tool-call"):
            name, arguments = block.get("toolName") or block["name"], block.get("args") or block.get("input")
            yield api.call_step(TOOLS, name, call_id, arguments, time)
        elif block.get("type") in ("tool_result", "tool-result"):
            output = api.text_of(block.get("result") or block.get("content"))
            status = api.exit_status(EXITED, output)
            has_failed = bool(status or block.get("is_error") or block.get("isError"))
            yield api.Result(call_id, output, time, has_failed, status)


STORES = Stores()
READER = Cursor()
