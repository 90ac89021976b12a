"""A transcript is found where the harness's own variable has put it."""

import pytest
from sessions.stopped import plant_limited


@pytest.mark.parametrize(
    ("name", "variable", "value", "place"),
    [
        ("factory", "FACTORY_HOME_OVERRIDE", "{home}/moved", "moved/.factory/sessions/app/one.jsonl"),
        ("opencode", "OPENCODE_DB", "{home}/moved/work.db", "moved/work.db"),
        ("opencode", "OPENCODE_DB", "work.db", ".local/share/opencode/work.db"),
        ("opencode", "XDG_DATA_HOME", "{home}/moved", "moved/opencode/opencode.db"),
        ("pi", "PI_CODING_AGENT_DIR", "{home}/moved", "moved/sessions/app/2026_one.jsonl"),
        ("pi", "PI_CODING_AGENT_SESSION_DIR", "~/moved", "moved/2026_one.jsonl"),
        ("qwen", "QWEN_HOME", "{home}/moved", "moved/projects/app/chats/one.jsonl"),
        ("qwen", "QWEN_RUNTIME_DIR", "{home}/moved", "moved/projects/app/chats/one.jsonl"),
    ],
)
def test_a_moved_transcript_is_found(project, home, monkeypatch, name, variable, value, place):
    plant_limited(home, name, project.root).replace(home.write(place, b""))
    project.run("switch", "--print", status=2)
    monkeypatch.setenv(variable, value.format(home=home.root))
    assert project.run("switch", "--json").json["target"] == name


def test_a_database_in_memory_hides_no_other(project, home, monkeypatch):
    plant_limited(home, "opencode", project.root)
    monkeypatch.setenv("OPENCODE_DB", ":memory:")
    assert project.run("switch", "--json").json["target"] == "opencode"
