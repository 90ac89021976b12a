"""pi's session files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from agnostic_ai.plugin import transcripts as api
from agnostic_ai.plugin.transcripts import Record, tool_calls

EXITED = r"Command exited with code (-?\d+)$"
ERRORS: api.Endings = {
    r"(?:.*\n)?Command aborted$": api.INTERRUPTED,
    r"(?:.*\n)?Command timed out after [^\n]*$": api.TIMED_OUT,
}
TOOLS: api.Tools = {"bash": tool_calls.command, "edit": tool_calls.edit, "write": tool_calls.edit}


class Pi(api.JsonLines):
    request_sign = rb'"role": ?"user"'
    work_sign = rb'"(?:compaction|edit|write)"'

    def patterns(self, session: str) -> list[str]:
        """A session folder that the user names holds the files itself, with no folder for each project."""
        usual = api.tool_home("PI_CODING_AGENT_DIR", ".pi/agent") / "sessions"
        named = api.named_path("PI_CODING_AGENT_SESSION_DIR") or usual
        name = f"*_{session}.jsonl"
        return [*api.under(usual, f"*/{name}"), *api.under(named, name)]

    def origin(self, record: Record, path: Path) -> tuple[str, str] | None:
        if record["type"] != "session":
            return None
        return record["id"], record.get("cwd", "")

    def parent(self, record: Record) -> str:
        return self.session_named_by(Path(record["parentSession"]))

    def session_named_by(self, path: Path) -> str:
        if path.stem[:4].isdigit() and "_" in path.stem:
            return path.stem.partition("_")[2]
        return path.stem

    def message(self, record: Record) -> api.Message | None:
        if record["type"] != "message":
            return None
        said = record["message"]
        return api.message(said["role"], said["content"], record.get("timestamp"), ("skill",))

    def work_steps(self, record: Record) -> Iterator[api.Step]:
        time = record.get("timestamp")
        if record["type"] == "compaction":
            yield api.Summary(str(record["summary"]), time)
            return
        said = record["message"]
        if said["role"] == "toolResult":
            yield _result(said, time)
        elif said.get("stopReason") == "error":
            yield api.stop_on_error(str(said.get("errorMessage", "")), time)
        elif said.get("stopReason") == "aborted":
            yield api.Stop(api.INTERRUPTED, "", time)
        elif said.get("stopReason") == "length":
            yield api.cut_off(time)
        if said.get("stopReason") in ("error", "aborted"):
            return  # pi makes none of the calls in a reply that broke off.
        for block in api.blocks_of(said["content"]):
            if block.get("type") == "toolCall":
                yield api.call_step(TOOLS, block["name"], block.get("id"), block.get("arguments"), time)


def _result(said: Record, time: object) -> api.Result:
    output = api.text_of(said["content"])
    if not said.get("isError"):
        return api.Result(said["toolCallId"], output, time, status=0)
    if early := api.early_result(ERRORS, said["toolCallId"], output, time):
        return early
    return api.Result(said["toolCallId"], re.sub(EXITED, "", output), time, True, api.exit_status(EXITED, output))


READER = Pi()
