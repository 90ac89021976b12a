"""Hermes keeps each tool's result as a JSON object in its database."""

import json
import sqlite3
from contextlib import closing

import pytest
from sessions.native import GOAL, section

SCHEMA = """
    CREATE TABLE sessions (id, source, cwd);
    CREATE TABLE messages (
        id INTEGER PRIMARY KEY, role, content, tool_calls, tool_call_id,
        session_id DEFAULT 'one', timestamp DEFAULT 1798000000, active DEFAULT 1
    );
"""
STARTED = {"output": "Background process started", "session_id": "proc_1", "exit_code": 0, "error": None}


def tool(name, arguments, result):
    call = {"id": name, "function": {"name": name, "arguments": json.dumps(arguments)}}
    return [("assistant", "", json.dumps([call]), None), ("tool", json.dumps(result), None, name)]


def prompt(text):
    return [("user", text, None, None)]


@pytest.fixture
def state(project, home, monkeypatch):
    """Returns the work state of a session that has these rows after `GOAL`."""
    monkeypatch.setenv("HERMES_HOME", str(home / ".hermes"))  # Windows has the usual folder elsewhere.

    def of(rows):
        with closing(sqlite3.connect(home.write(".hermes/state.db", b""), isolation_level=None)) as database:
            database.executescript(SCHEMA)
            database.execute("INSERT INTO sessions VALUES ('one', 'cli', ?)", [str(project.root)])
            insert = "INSERT INTO messages (role, content, tool_calls, tool_call_id) VALUES (?, ?, ?, ?)"
            database.executemany(insert, prompt(GOAL) + rows)
        return project.run("switch", "--print").out

    return of


@pytest.mark.parametrize(
    ("result", "outcome"),
    [
        ({"output": "BLOCKED by a lock", "exit_code": 1, "error": None}, "exit 1"),
        ({"output": "", "exit_code": -1, "error": "BLOCKED: User denied this command."}, "refused"),
        ({"output": "", "exit_code": -1, "error": "BLOCKED: this command matches the deny rule"}, "denied"),
        ({"output": "pushing\n[Command timed out after 2s]", "exit_code": 124}, "timed out"),
        (STARTED, "sent to the background"),
    ],
)
def test_a_command_is_shown_with_how_it_ended(state, result, outcome):
    text = state(tool("terminal", {"command": "git push"}, result))
    assert section(text, "The user's request") == GOAL
    assert section(text, "Last commands").startswith(f"- {outcome}: ")


def poll(**result):
    return tool("process", {"session_id": "proc_1"}, result)


@pytest.mark.parametrize(
    ("rows", "outcome"),
    [
        (poll(status="running", output_preview="fatal"), "sent to the background"),
        (poll(status="not_found", error="No process with ID proc_1"), "sent to the background"),
        (poll(status="exited", exit_code=3, output_preview="fatal"), "exit 3"),
        (poll(status="exited", exit_code=3, output="fatal"), "exit 3"),
        (poll(status="killed", output="fatal"), "stopped"),
        (prompt("[IMPORTANT: Background process proc_1 exited (exit code 3).\nCommand: a\nOutput:\nfatal]"), "exit 3"),
        (prompt("[IMPORTANT: Background process proc_1 matched watch pattern fatal]"), "sent to the background"),
        (prompt("[System: Your previous response was truncated by the output limit.]"), "sent to the background"),
    ],
)
def test_a_command_in_the_background_is_followed_to_its_end(state, rows, outcome):
    text = state(tool("terminal", {"command": "git push"}, STARTED) + rows)
    assert section(text, "The user's request") == GOAL and "What the user said" not in text
    assert section(text, "Last commands").startswith(f"- {outcome}: ")
    assert ("> fatal" in text) == (outcome == "exit 3")
