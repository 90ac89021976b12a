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


@pytest.mark.parametrize(
    ("result", "outcome"),
    [
        ({"output": "BLOCKED by a lock", "exit_code": 1, "error": None}, "exit 1"),
        ({"output": "", "exit_code": -1, "error": "BLOCKED: User denied this command."}, "refused"),
        ({"output": "", "exit_code": -1, "error": "BLOCKED: this command matches the deny rule"}, "denied"),
    ],
)
def test_a_command_is_shown_with_how_it_ended(project, home, monkeypatch, result, outcome):
    monkeypatch.setenv("HERMES_HOME", str(home / ".hermes"))  # Windows has the usual folder elsewhere.
    call = {"id": "c", "function": {"name": "terminal", "arguments": json.dumps({"command": "git push"})}}
    rows = [
        ("user", GOAL, None, None),
        ("assistant", "", json.dumps([call]), None),
        ("tool", json.dumps(result), None, "c"),
    ]
    with closing(sqlite3.connect(home.write(".hermes/state.db", b""), isolation_level=None)) as database:
        database.executescript(SCHEMA)
        database.execute("INSERT INTO sessions VALUES ('one', 'cli', ?)", [str(project.root)])
        database.executemany("INSERT INTO messages (role, content, tool_calls, tool_call_id) VALUES (?, ?, ?, ?)", rows)
    text = project.run("switch", "--print").out
    assert section(text, "The user's request") == GOAL
    assert section(text, "Last commands").startswith(f"- {outcome}: ")
