"""A harness may announce a reply before it has saved it."""

import pytest
from sessions.native import Qwen


@pytest.fixture
def session(project, home):
    project.manifest("qwen", "builtins: [archive]")
    project.commit()
    return Qwen(home, project).reply("An earlier reply.").ask("And the totals?")


def archived_at_stop(project, session):
    payload = {"session_id": "one", "transcript_path": str(session.path)}
    project.run("hook", "archive", "--target", "qwen", "--event", "stop", stdin=payload)
    [path] = (project / ".agnostic-ai/local/archive").glob("*.md")
    return path.read_text("utf-8")


@pytest.mark.parametrize("has_called_a_tool", [False, True])
def test_the_archive_waits_for_qwens_reply(project, session, monkeypatch, has_called_a_tool):
    if has_called_a_tool:
        session.say("assistant", {"functionCall": {"id": "a", "name": "read_file", "args": {}}})
    monkeypatch.setattr("agnostic_ai.sessions.json_lines.sleep", lambda _: session.reply("The late reply."))
    assert archived_at_stop(project, session).count("The late reply.") == 1


def test_the_wait_ends_if_no_reply_comes(project, session):
    assert "And the totals?" in archived_at_stop(project, session)
