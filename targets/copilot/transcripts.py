"""Copilot CLI's event logs."""

from __future__ import annotations

import os
import time
from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.sessions.json_lines import JsonLines, Record
from agnostic_ai.sessions.transcripts import Message, Transcript, message

ROLES = {"user.message": "user", "assistant.message": "assistant"}
PAUSE, PAUSES = 0.02, 25


class Copilot(JsonLines):
    def files(self, session: str = "*") -> Iterable[Path]:
        return tool_home("COPILOT_HOME", ".copilot").glob(f"session-state/{session}/events.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        data = record["data"]
        return (data["sessionId"], data.get("context", {}).get("cwd")) if record["type"] == "session.start" else None

    def session_named_by(self, path: Path) -> str:
        return path.absolute().parent.name if path.name == "events.jsonl" else super().session_named_by(path)

    def message(self, record: Record) -> Message | None:
        data = record["data"]
        is_subagents = record.get("agentId") or data.get("parentToolCallId")
        if is_subagents or str(data.get("source")).startswith(("skill", "system")):
            return None
        return message(ROLES.get(record["type"]), data["content"], record.get("timestamp"))

    def settle(self, transcript: Transcript) -> None:
        """Events reach the file about a tenth of a second late, which is after the stop hook has started."""
        for _ in range(PAUSES if os.environ.get("COPILOT_CLI") else 0):
            # A reply whose stop hooks have ended is the previous one.
            records = (r for r in self.last_records(transcript) if r.get("type") in (*ROLES, "hook.end"))
            last = next((r for r in records if r.get("data", {}).get("hookType") in (None, "agentStop")), {})
            if last.get("type") == "assistant.message" and not last.get("data", {}).get("toolRequests"):
                return
            time.sleep(PAUSE)


READER = Copilot()
