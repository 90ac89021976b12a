"""Sessions on disk, as harnesses leave them."""

import json
import os
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

FIXTURES = Path(__file__).parent / "transcripts/limited"
PLACES = {
    "claude": ".claude/projects/app/499966b8-0747-44b6-9bf8-2422b542d639.jsonl",
    "codex": ".codex/sessions/2026/12/25/rollout-2026-01a2ae06-c208-7d42-b201-0c29efb249cb.jsonl",
    "copilot": ".copilot/session-state/one/events.jsonl",
    "factory": ".factory/sessions/app/one.jsonl",
    "gemini": ".gemini/tmp/app/chats/session-2026-one.jsonl",
    "opencode": ".local/share/opencode/opencode.db",
    "pi": ".pi/agent/sessions/app/2026_one.jsonl",
    "qwen": ".qwen/projects/app/chats/one.jsonl",
}


def plant_limited(home, name, cwd):
    """Put the captured transcript of a session that a 429 stopped where its harness keeps it."""
    text = next(FIXTURES.glob(f"{name}.*")).read_text("utf-8").replace("/project", Path(cwd).as_posix())
    home.write(".gemini/tmp/app/.project_root", str(cwd))
    if name != "opencode":
        return home.write(PLACES[name], text.encode())
    path = home.write(PLACES[name], b"")
    with closing(sqlite3.connect(path)) as database:
        database.executescript(text)
    return path


class Claude:
    """A Claude Code session whose steps took place `age` seconds ago."""

    def __init__(self, home, cwd, session, age=0):
        self.session, self.cwd, self.age, self.calls = session, cwd, age, 0
        self.path = home.write(f".claude/projects/{re.sub(r'[^A-Za-z0-9]', '-', str(cwd))}/{session}.jsonl", "")

    def add(self, role, content, **more):
        when = time.time() - self.age
        record = {"type": role, "message": {"role": role, "content": content}, "sessionId": self.session}
        record |= {"cwd": str(self.cwd), "timestamp": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(when)), **more}
        with open(self.path, "a", encoding="utf-8") as file:
            file.write(json.dumps(record) + "\n")
        os.utime(self.path, (when, when))
        return self

    def ask(self, text):
        return self.add("user", text)

    def reply(self, text):
        return self.add("assistant", [{"type": "text", "text": text}])

    def call(self, name, **arguments):
        self.calls += 1
        return self.add("assistant", [{"type": "tool_use", "id": f"t{self.calls}", "name": name, "input": arguments}])

    def result(self, output, is_error=False):
        block = {"tool_use_id": f"t{self.calls}", "type": "tool_result", "content": output, "is_error": is_error}
        return self.add("user", [block])

    def run(self, command, output="", status=0):
        if status:
            return self.call("Bash", command=command).result(f"Exit code {status}\n{output}", is_error=True)
        return self.call("Bash", command=command).result(output)

    def edit(self, path):
        return self.call("Edit", file_path=str(self.cwd / path)).result("Updated.")

    def tasks(self, **states):
        return self.call("TodoWrite", todos=[{"content": text, "status": s} for text, s in states.items()]).result("")


def codex(home, cwd, session, *items, **meta):
    """A rollout. An item is a pair of role and text, or the type and payload of any other record."""
    records = [{"type": "session_meta", "payload": {"id": session, "cwd": str(cwd), **meta}}]
    for kind, value in items:
        if kind in ("user", "assistant"):
            kind, value = "response_item", {"type": "message", "role": kind, "content": [{"text": value}]}
        records.append({"type": kind, "payload": value})
    lines = "".join(json.dumps(record) + "\n" for record in records)
    return home.write(f".codex/sessions/2026/09/01/rollout-2026-09-01T10-00-00-{session}.jsonl", lines.encode())


def brief(project, target="codex", session="new", **more):
    """What a starting session is told."""
    payload = {"hook_event_name": "SessionStart", "session_id": session, "cwd": str(project.root), **more}
    result = project.run("hook", "brief", "--target", target, stdin=payload)
    assert not result.err
    return result.json["hookSpecificOutput"]["additionalContext"] if result.out else ""
