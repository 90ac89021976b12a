"""Factory Droid's session files."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.sessions.json_lines import JsonLines, Record
from agnostic_ai.sessions.transcripts import Message, message


class Factory(JsonLines):
    def files(self, session: str = "*") -> Iterable[Path]:
        return Path.home().glob(f".factory/sessions/**/{session}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        return (record["id"], record.get("cwd", "")) if record["type"] == "session_start" else None

    def message(self, record: Record) -> Message | None:
        said = record["message"]
        is_context = str(record.get("id")).startswith("context-") or said.get("visibility") in ("llm_only", "user_only")
        if record["type"] != "message" or is_context:
            return None
        return message(said["role"], said["content"], record.get("timestamp"), ("system-notification",))


READER = Factory()
