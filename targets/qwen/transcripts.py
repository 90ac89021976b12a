"""Qwen Code's chat files."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.sessions.json_lines import JsonLines, Record
from agnostic_ai.sessions.transcripts import Message, message

INJECTED = ("qwen:user-prompt-submit-context", "task-notification")


class Qwen(JsonLines):
    def files(self, session: str = "*") -> Iterable[Path]:
        return tool_home("QWEN_HOME", ".qwen").glob(f"projects/*/chats/{session}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        return (record["sessionId"], record.get("cwd", "")) if "parts" in record["message"] else None

    def message(self, record: Record) -> Message | None:
        if record.get("isSidechain") or (
            record["type"] == "user" and record.get("provenance", "real_user") != "real_user"
        ):
            return None
        return message(record["type"], record["message"]["parts"], record.get("timestamp"), INJECTED)


READER = Qwen()
