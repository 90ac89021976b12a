"""Each reader, on what its harness really wrote."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agnostic_ai.sessions.prompts import typed_text
from agnostic_ai.sessions.transcripts import reader_of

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
    text = next(FIXTURES.glob(f"{name}.*")).read_text("utf-8").replace("/project", Path(cwd).as_posix())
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
    monkeypatch.setattr("agnostic_ai.sessions.json_lines.sleep", lambda _: path.write_text("".join(lines[: reply + 1])))
    project.run("hook", "archive", "--target", "copilot", stdin={"sessionId": "one", "transcriptPath": str(path)})
    assert said(project) == SAID


def test_a_file_of_another_kind_is_refused_before_anything_is_written(project, home):
    files = [plant(home, "claude", project.root), plant(home, "codex", project.root), "missing.jsonl"]
    result = project.run("archive", "import", "--target", "claude", *files, status=2)
    assert "holds no claude conversation" in result.err and "missing.jsonl: there is no such file" in result.err
    assert not project.has(".agnostic-ai/local/archive")
    assert "there are readers for claude" in project.run("archive", "import", "--target", "kiro", status=2).err


KEYS = st.sampled_from(["type", "message", "payload", "data", "content", "parts", "role", "text", "id", "sessionId"])
WORDS = st.sampled_from(["user", "assistant", "message", "response_item", "user.message", "session", None, 1])
SHAPES = st.recursive(WORDS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner), max_leaves=12)


@given(st.lists(SHAPES, max_size=5))
def test_records_of_unknown_shapes_do_not_hide_the_rest(tmp_path, records):
    for name in PLACES.keys() - {"opencode"}:
        path = tmp_path / "odd.jsonl"
        path.write_text((FIXTURES / f"{name}.jsonl").read_text() + "".join(f"{json.dumps(r)}\n" for r in records))
        reader = reader_of({"transcripts": f"agnostic_ai.targets.{name}.transcripts"})
        assert [m[:2] for m in reader.read(reader.within(path)[0], {}).messages[:2]] == SAID


def test_a_tag_that_the_user_only_mentions_stays():
    assert typed_text("Why is <system-reminder> here?") == "Why is <system-reminder> here?"
    assert typed_text("<hook_context>a</hook_context>Fix <b>it</b><hook_context>b</hook_context>") == "Fix <b>it</b>"


EXCERPTS = {
    "codex": (
        "rollout-2026-01-01T10-00-00-{}.jsonl",
        {"type": "response_item", "payload": {"type": "message", "role": "user", "content": [{"text": "Same words"}]}},
    ),
    "copilot": ("{}/events.jsonl", {"type": "user.message", "data": {"content": "Same words"}}),
    "pi": ("2026-01-01T10-00_{}.jsonl", {"type": "message", "message": {"role": "user", "content": "Same words"}}),
}


@pytest.mark.parametrize("name", EXCERPTS)
def test_an_excerpt_takes_its_session_from_its_path(project, home, name):
    (pattern, record), ids = EXCERPTS[name], [f"{digit * 8}-81c0-7800-8aa1-bbab2a035a53" for digit in "12"]
    for session in ids:
        home.write(f"saved/{pattern.format(session)}", json.dumps(record))
    rows = project.run("archive", "import", "--target", name, home / "saved", "--json").json["conversations"]
    assert [(row["session"], row["added"]) for row in rows] == [(session, 1) for session in ids]


def test_a_transcript_that_names_no_folder_belongs_where_it_is_filed(project, home):
    folder, prompt = re.sub(r"\W", "-", str(project.root)), {"type": "user", "message": {"content": "Hello"}}
    home.write(f".claude/projects/{folder}/ours.jsonl", json.dumps(prompt))
    home.write(f".claude/projects/{folder}-other/theirs.jsonl", json.dumps(prompt))
    home.write(".gemini/projects.json", json.dumps({"projects": {str(project.root): "ours"}}))
    for name in ("ours", "theirs"):
        lines = f'{{"sessionId": "{name}"}}\n{{"type": "user", "content": "Hello"}}\n'
        home.write(f".gemini/tmp/{name}/chats/session-2026-{name}.jsonl", lines)
    for target in ("claude", "gemini"):
        rows = project.run("archive", "import", "--target", target, "--json").json["conversations"]
        assert [row["session"] for row in rows] == ["ours"]


def test_a_gemini_compaction_repeats_no_turn_and_brings_the_snapshot_once(project, home):
    path = home.write("chat.jsonl", "")
    payload = {"session_id": "one", "transcript_path": str(path), "prompt": "Go on"}

    def hook(name, *turns):
        records = [{"type": kind, "content": [{"text": text}]} for kind, text in turns] + [{"$set": {}}]
        path.write_text(path.read_text() + "".join(json.dumps(record) + "\n" for record in records))
        return project.run("hook", name, "--target", "gemini", stdin=payload).text

    exchange = [("user", "Question"), ("gemini", "Reply")]
    hook("snapshot", *exchange)
    assert hook("heartbeat") == ""
    hook("snapshot")
    hook("archive", ("user", "Summary"), ("gemini", "Got it. Thanks for the additional context!"), *exchange)
    hook("snapshot")
    assert "Automatic handoff" in hook("heartbeat")
    assert hook("heartbeat") == ""
    hook("archive", ("user", "Go on"))
    messages = project.run("archive", "show", "one", "--json").json["messages"]
    assert [message["text"] for message in messages] == ["Question", "Reply", "Go on"]
