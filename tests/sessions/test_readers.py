"""Each reader, on what its harness really wrote."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.sessions.transcripts import reader_of, typed_text

FIXTURES = Path(__file__).parent / "transcripts"
PLACES = {
    "claude": ".claude/projects/app/one.jsonl",
    "codex": ".codex/sessions/2026/12/25/rollout-2026-one.jsonl",
    "gemini": ".gemini/tmp/app/chats/session-2026-one.jsonl",
    "copilot": ".copilot/session-state/one/events.jsonl",
    "factory": ".factory/sessions/app/one.jsonl",
    "qwen": ".qwen/projects/app/chats/one.jsonl",
    "pi": ".pi/agent/sessions/app/2026_one.jsonl",
    "opencode": ".local/share/opencode/opencode.db",
}
SAID = [("user", "Why does the invoice total round down?"), ("assistant", "MOCK_REPLY")]


def plant(home, name, cwd):
    text = next(FIXTURES.glob(f"{name}.*")).read_text().replace("/project", str(cwd))
    home.write(".gemini/tmp/app/.project_root", str(cwd))
    path = home.write(PLACES[name], b"" if name == "opencode" else text.encode())
    if name == "opencode":
        execute(path, text)
    return path


def execute(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def said(project):
    [row] = project.run("archive", "list", "--json").json["conversations"]
    messages = project.run("archive", "show", row["session"][:8], "--json").json["messages"]
    assert row["date"].startswith("2026-12-25T")
    return [(message["role"], message["text"].strip('"')) for message in messages]


@pytest.mark.parametrize("name", PLACES)
def test_only_this_projects_conversations_and_only_what_was_said(project, home, name):
    plant(home, name, f"{project.root}-other")
    assert f"No {name} conversations" in project.run("archive", "import", "--target", name).out
    path = plant(home, name, project / "src")
    assert "1 of 1" in project.run("archive", "import", "--target", name).err
    assert project.run("archive", "import", "--target", name, path, "--json").json["added"] == 0
    assert said(project) == SAID


@pytest.mark.parametrize("name", [name for name in PLACES if name != "opencode"])
def test_a_transcript_that_grows_in_pieces_gives_the_same(project, home, name):
    path = plant(home, name, project.root)
    whole = path.read_bytes()
    for end in [*range(0, len(whole), 197), len(whole)]:
        path.write_bytes(whole[:end])
        payload = {"session_id": "one", "transcript_path": str(path)}
        assert not project.run("hook", "archive", "--target", name, "--event", "pre-compact", stdin=payload).text
    assert said(project) == SAID


def test_opencode_waits_for_a_reply_that_is_being_written(project, home):
    path = plant(home, "opencode", project.root)
    last = "WHERE time_created = (SELECT max(time_created) FROM message)"
    execute(path, f"UPDATE message SET data = json_remove(data, '$.time.completed') {last}")
    project.run("archive", "import", "--target", "opencode")
    assert said(project) == SAID[:1]
    execute(path, f"UPDATE message SET data = json_set(data, '$.time.completed', 1) {last}")
    project.run("archive", "import", "--target", "opencode")
    assert said(project) == SAID


def test_copilot_is_given_time_to_save_the_reply(project, home, monkeypatch):
    path = plant(home, "copilot", project.root)
    lines = path.read_text().splitlines(keepends=True)
    reply = next(index for index, line in enumerate(lines) if "MOCK_REPLY" in line)
    path.write_text("".join(lines[:reply]))
    monkeypatch.setenv("COPILOT_CLI", "1")
    monkeypatch.setattr("time.sleep", lambda _: path.write_text("".join(lines[: reply + 1])))
    project.run("hook", "archive", "--target", "copilot", stdin={"sessionId": "one", "transcriptPath": str(path)})
    assert said(project) == SAID


def test_a_file_of_another_kind_is_refused_before_anything_is_written(project, home):
    files = [plant(home, "claude", project.root), plant(home, "codex", project.root), "missing.jsonl"]
    result = project.run("archive", "import", "--target", "claude", *files, status=2)
    assert "holds no claude conversation" in result.err and "missing.jsonl: there is no such file" in result.err
    assert not project.has(".agnostic-ai/local/archive")
    assert "there are readers for claude" in project.run("archive", "import", "--target", "cursor", status=2).err


KEYS = st.sampled_from(["type", "message", "payload", "data", "content", "parts", "role", "text", "id", "sessionId"])
WORDS = st.sampled_from(["user", "assistant", "message", "response_item", "user.message", "session", None, 1])
SHAPES = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner), max_leaves=12)


@given(st.lists(SHAPES, max_size=5))
def test_records_of_unknown_shapes_do_not_hide_the_rest(tmp_path, records):
    for name in PLACES.keys() - {"opencode"}:
        path = tmp_path / "odd.jsonl"
        path.write_text((FIXTURES / f"{name}.jsonl").read_text() + "".join(f"{json.dumps(r)}\n" for r in records))
        reader = reader_of({"transcripts": f"agnostic_ai.targets._transcripts.{name}"})
        assert [m[:2] for m in reader.read(reader.within(path)[0], {}).messages[:2]] == SAID


def test_a_tag_that_the_user_only_mentions_stays():
    assert typed_text("Why is <system-reminder> here?") == "Why is <system-reminder> here?"
    assert typed_text("<hook_context>a</hook_context>Fix <b>it</b><hook_context>b</hook_context>") == "Fix <b>it</b>"
