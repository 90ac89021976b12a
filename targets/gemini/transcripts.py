"""Gemini CLI's chat files."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.sessions.json_lines import JsonLines, Record
from agnostic_ai.sessions.transcripts import Message, Transcript, message

ROLES = {"user": "user", "gemini": "assistant"}
COMPACTED = "Got it. Thanks for the additional context!"  # what it has the model say after the summary


class Gemini(JsonLines):
    def files(self, session: str = "*") -> Iterable[Path]:
        return tool_home("GEMINI_CLI_HOME", "").glob(f".gemini/tmp/*/chats/session-*-{session[:8]}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        if "type" in record:
            return None
        with suppress(OSError):
            return record["sessionId"], (path.parent.parent / ".project_root").read_text("utf-8", "replace").strip()
        return record["sessionId"], ""

    def is_kept_for(self, transcript: Transcript, root: Path) -> bool:
        folder = transcript.path.parent.parent
        with suppress(AttributeError, OSError, ValueError):
            listed = json.loads((folder.parent.parent / "projects.json").read_bytes())
            return bool(listed.get("projects", listed).get(str(root)) == folder.name)
        return False

    def has_compacted(self, transcript: Transcript, offset: int) -> bool:
        """Gemini announces a compaction before every turn."""
        with open(transcript.path, "rb") as file:
            file.seek(offset)
            return any(COMPACTED.encode() in line for line in file)

    def is_replay(self, record: Record, follows_replay: bool) -> bool:
        """The turns that it keeps are written again with new ids, up to the next record that is no turn."""
        return record.get("content") == [{"text": COMPACTED}] or (follows_replay and "type" in record)

    def message(self, record: Record) -> Message | None:
        # What was shown leaves out the files that `@name` pulls in. A reply is written again as its tool calls run.
        content = record.get("displayContent") or record["content"]
        role, time = ROLES.get(record["type"]), record.get("timestamp")
        return message(role, content, time, ("session_context", "state_snapshot"), record.get("id", ""))


READER = Gemini()
