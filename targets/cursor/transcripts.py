"""Cursor's agent transcripts. They often hold no times and no tool results."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

EXITED = r"(?m)^Exit code: (-?\d+)$"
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
        texts = api.texts_of(record["message"]["content"])
        if queries := re.findall(r"(?s)<user_query>(.*?)</user_query>", "\n".join(texts)):
            texts = queries
        texts = [text.replace("[REDACTED]", "") for text in texts]  # Cursor writes this in place of its thinking.
        return api.message(record["role"], texts, record.get("timestamp"), ("user_info", "attached_files"))

    def work_steps(self, record: Record) -> Iterator[api.Step]:
        time = record.get("timestamp")
        for block in api.blocks_of(record["message"]["content"]):
            if block.get("type") in ("tool_use", "tool_call"):
                yield api.call_step(TOOLS, block["name"], block.get("id"), block.get("input"), time)
            elif block.get("type") == "tool_result":
                output = api.text_of(block.get("content"))
                status = api.exit_status(EXITED, output)
                yield api.Result(block["tool_use_id"], output, time, bool(status or block.get("is_error")), status)


READER = Cursor()
