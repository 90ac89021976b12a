"""Gemini CLI's chat files."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from agnostic_ai.personal import tool_home
from agnostic_ai.sessions.json_lines import JsonLines, Record
from agnostic_ai.sessions.transcripts import Message, message

ROLES = {"user": "user", "gemini": "assistant"}


class Gemini(JsonLines):
    def files(self, session: str = "*") -> Iterable[Path]:
        return tool_home("GEMINI_CLI_HOME", "").glob(f".gemini/tmp/*/chats/session-*-{session[:8]}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        if "projectHash" not in record and "startTime" not in record:
            return None
        with suppress(OSError):
            return record["sessionId"], (path.parent.parent / ".project_root").read_text("utf-8", "replace").strip()
        return record["sessionId"], ""

    def message(self, record: Record) -> Message | None:
        # What was shown leaves out the files that `@name` pulls in. A reply is written again as its tool calls run.
        content = record.get("displayContent") or record["content"]
        role, time = ROLES.get(record["type"]), record.get("timestamp")
        return message(role, content, time, ("session_context", "state_snapshot"), record.get("id", ""))


READER = Gemini()
