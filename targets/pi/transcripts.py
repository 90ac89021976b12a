"""pi's session files."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.sessions.json_lines import JsonLines, Record
from agnostic_ai.sessions.transcripts import Message, message


class Pi(JsonLines):
    def files(self, session: str = "*") -> Iterable[Path]:
        return tool_home("PI_CODING_AGENT_DIR", ".pi/agent").glob(f"sessions/*/*_{session}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        return (record["id"], record.get("cwd", "")) if record["type"] == "session" else None

    def session_named_by(self, path: Path) -> str:
        return path.stem.partition("_")[2] if path.stem[:4].isdigit() and "_" in path.stem else path.stem

    def message(self, record: Record) -> Message | None:
        if record["type"] != "message":
            return None
        return message(record["message"]["role"], record["message"]["content"], record.get("timestamp"), ("skill",))


READER = Pi()
