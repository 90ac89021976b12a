"""Claude Code's transcripts."""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from agnostic_ai.base.personal import tool_home
from agnostic_ai.sessions.json_lines import JsonLines, Record
from agnostic_ai.sessions.transcripts import Message, message

INJECTED = (
    *("command-message", "local-command-caveat", "local-command-stdout", "local-command-stderr"),
    *("bash-stdout", "bash-stderr", "task-notification", "user-prompt-submit-hook"),
    *("ide_opened_file", "ide_selection", "ide_diagnostics"),
)
NOT_SAID = ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage")


class Claude(JsonLines):
    def files(self, session: str = "*") -> Iterable[Path]:
        return tool_home("CLAUDE_CONFIG_DIR", ".claude").glob(f"projects/*/{session}.jsonl")

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        is_message = record["type"] in ("user", "assistant") and "content" in record["message"]
        return (record["sessionId"], record.get("cwd", "")) if is_message else None

    def message(self, record: Record) -> Message | None:
        if any(map(record.get, NOT_SAID)):
            return None
        if record["type"] == "attachment":  # a prompt typed while the model was working is saved as one
            attachment = record["attachment"]
            if (attachment["type"], attachment["commandMode"]) != ("queued_command", "prompt"):
                return None
            return message("user", attachment["prompt"], record.get("timestamp"), INJECTED)
        said = message(record["type"], record["message"]["content"], record.get("timestamp"), INJECTED)
        if said is None or said.text.startswith("[Request interrupted by user"):
            return None
        if said.text.startswith("<command-name>"):
            words = re.split(r"</?command-(?:name|args)>", said.text)
            return said._replace(text=" ".join(filter(None, map(str.strip, words))))
        return said


READER = Claude()
