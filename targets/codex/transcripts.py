"""Codex's rollout files."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.sessions.json_lines import JsonLines, Record
from agnostic_ai.sessions.transcripts import Message, message, texts_of

INJECTED = (
    *("environment_context", "user_instructions", "skill", "turn_aborted", "user_shell_command"),
    *("subagent_notification", "hook_prompt"),
)


class Codex(JsonLines):
    def files(self, session: str = "*") -> Iterable[Path]:
        home, name = tool_home("CODEX_HOME", ".codex"), f"rollout-*-{session}.jsonl"
        return [*home.glob(f"sessions/*/*/*/{name}"), *home.glob(f"archived_sessions/{name}")]

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        return (record["payload"]["id"], record["payload"].get("cwd")) if record["type"] == "session_meta" else None

    def message(self, record: Record) -> Message | None:
        item = record["payload"]
        if record["type"] != "response_item" or item["type"] != "message":
            return None
        content = item["content"]
        if item["role"] == "user":
            # Recent versions say where each block comes from. In older ones only its wording tells.
            kinds = (item.get("internal_chat_message_metadata_passthrough") or {}).get("content_item_kinds") or ()
            if len(kinds) == len(content):
                content = [b for b, kind in zip(content, kinds, strict=True) if kind.startswith(("user", "unknown"))]
            content = [text for text in texts_of(content) if not text.startswith("# AGENTS.md instructions")]
        return message(item["role"], content, record.get("timestamp"), INJECTED)


READER = Codex()
