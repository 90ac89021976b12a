import os
import time
from unittest.mock import patch

import pytest
from support import hook_commands

SNAPSHOT = ".agnostic-ai/local/HANDOFF.auto.md"
TOKEN = "ghp_" + "a1B2" * 9


@pytest.fixture(autouse=True)
def repository(project):
    project.commit()


@pytest.fixture
def other(start_chat):
    return start_chat("bbbbbbbb-2222")


def brief(chat, source="startup"):
    return chat.hook("brief", "SessionStart", source=source)


def ask(chat, *prompts):
    for prompt in prompts:
        chat.hook("heartbeat", "UserPromptSubmit", prompt=prompt)


def later(hours):
    return patch("time.time", return_value=time.time() + hours * 3600)


def test_it_says_nothing_when_there_is_nothing(project, chat):
    project.write("uncommitted.py", "")
    assert brief(chat) == brief(chat, "resume") == ""


def test_the_git_state_is_the_same_whether_or_not_git_starts_early(project, chat):
    project.run("handoff", "write", stdin="## Goal\nRound totals\n")
    project.commit()
    for number in range(600):  # Git's answer is then longer than a pipe holds.
        project.write(f"{number:03}-{'x' * 110}.py", "")
    early = brief(chat)
    assert "600 uncommitted files" in early
    with patch("agnostic_ai.base.git.Git.begin", side_effect=OSError):
        assert brief(chat) == early


def test_it_gives_this_branchs_section_and_the_git_state(project, chat):
    project.run("handoff", "write", stdin="## Goal\nRound totals\n## Next steps\n" + "- Another step\n" * 900)
    project.commit()
    project.write("money.py", "")
    text = brief(chat)
    assert "goal: Round totals" in text and "1 new commit; 1 uncommitted file: money.py" in text
    assert len(text) < 1200
    project.git("switch", "-qc", "side")
    assert brief(chat) == ""


def test_sessions_are_live_then_left_without_a_handoff_then_forgotten(project, chat, other):
    brief(other)
    ask(other, "Fix the tax")
    assert "Other live sessions: bbbbbbbb (claude, main, last seen just now)." in brief(chat)
    with later(2):
        text = brief(chat)
    assert "live" not in text and "Ended with no handoff: bbbbbbbb" in text and '"Fix the tax"' in text
    with later(24 * 8):
        assert brief(chat) == ""
    assert len(os.listdir(project / ".agnostic-ai/local/sessions")) == 1


@pytest.mark.parametrize(("prompts_after", "is_covered"), [(1, True), (3, False)])
def test_a_handoff_covers_its_session_unless_work_went_on(project, chat, other, prompts_after, is_covered):
    ask(other, "Hand off")
    assert project.run("handoff", "write", "--json", stdin="## Goal\nTax\n").json["tool"] == "claude"
    ask(other, *["More"] * prompts_after)
    other.hook("snapshot", "SessionEnd")
    assert ("Ended with no handoff" not in brief(chat)) == is_covered


def test_the_previous_session_is_one_that_did_some_work(chat, other, start_chat):
    ask(other, "Plan the tax fix", "Now build it")
    other.hook("snapshot", "SessionEnd")
    ask(quick := start_chat("cccccccc"), "What time is it?")
    quick.hook("snapshot", "SessionEnd")
    assert "Previous session: bbbbbbbb" in brief(chat)


def test_the_snapshot_has_git_and_the_last_prompts(project, chat):
    project.git("mv", "agnostic-ai.yaml", "agnostic-ai.yml")
    project.write("é.py", "")
    chat.say(*(text for n in range(9) for text in (f"Prompt {n} {TOKEN}", "Reply")))
    assert chat.hook("snapshot", "PreCompact") == ""
    text = project.read(SNAPSHOT)
    for part in ("branch: main", " work\n", "?? é.py", "agnostic-ai.yaml -> agnostic-ai.yml", "Prompt 8 [redacted]"):
        assert part in text
    assert "Prompt 3" not in text and "Reply" not in text
    assert "Prompt 8" in project.run("handoff", "resume").out


def test_a_session_gets_its_own_snapshot_back_after_a_compaction(chat, other):
    for each in (chat, other):
        ask(each, f"Task of {each.session}")
        each.hook("snapshot", "PreCompact")
    assert f"Task of {chat.session}" in brief(chat, "compact")
    assert "Task of bbbb" not in brief(chat, "compact")
    assert "Task of" not in brief(chat, "resume")


@pytest.mark.parametrize("content", ["", "[]", '{"format": 1, "session": "x", "tool": "y", "seen": "now"}'])
def test_a_damaged_heartbeat_is_passed_over(project, chat, content):
    project.spec("local/sessions/claude-x.json", content)
    assert brief(chat) == ""


def test_the_synced_hooks_load_nothing_heavy(project, chat):
    project.manifest(more="builtins: [handoff-hook, archive]")
    project.sync()
    project.run("handoff", "write", stdin="## Goal\nTax\n")
    chat.say("Question", "Reply")
    commands = set(hook_commands(project.data(".claude/settings.json")))
    assert len(commands) == 4
    for command in commands:
        imports = project.shell(command, stdin=chat.payload(None), PYTHONPROFILEIMPORTTIME="1").err
        loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
        assert "agnostic_ai.sessions" in loaded
        assert not loaded & {"yaml", "jinja2", "jsonschema", "argparse", "dataclasses", "agnostic_ai.model.target"}
    assert chat.archived() == ["Question", "Reply"]


def test_a_hook_in_the_home_writes_where_the_project_reads(project, home, chat):
    home.write(".agnostic-ai/agnostic-ai.yaml", "targets: [claude]\nbuiltins: [archive]\n")
    project.manifest(more="memory: {personal: repo}")
    chat.say("Question")
    project.run("hook", "archive", "--target", "claude", "--global", stdin=chat.payload("Stop"))
    assert chat.archived() == ["Question"]


@pytest.mark.parametrize("has_start_event", [True, False])
def test_the_snapshot_comes_back_once_with_or_without_a_start_event(chat, has_start_event):
    ask(chat, "Fix the tax")
    chat.hook("snapshot", "PreCompact")
    told = [brief(chat, "compact")] if has_start_event else []
    told += [chat.hook("heartbeat", "UserPromptSubmit", prompt="Go on") for _ in range(2)]
    assert "Fix the tax" in told[0] and not any(told[1:])
