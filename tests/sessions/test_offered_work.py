"""The work state without the command: the start hook and `handoff resume`."""

import json
import time

import pytest
from conformance.half_done import REQUEST
from sessions.stopped import brief, plant_limited

TAG = "<agnostic-ai-work-state>"


@pytest.fixture(autouse=True)
def synced(project):
    project.manifest("claude, codex", "builtins: [handoff, handoff-hook]")
    project.sync()
    project.commit()


def resume(project):
    return project.run("handoff", "resume").out


@pytest.mark.parametrize("name", ["claude", "opencode"])
def test_a_session_that_fired_no_end_event_is_offered(project, home, name):
    plant_limited(home, name, project.root)
    session = project.run("switch", "--json").json["session"]
    project.run("hook", "heartbeat", "--target", name, stdin={"session_id": session, "prompt": REQUEST})
    text = brief(project)
    assert text.count("GOAL_MARK") == 1 and REQUEST in text and "ERROR_MARK" in text
    assert "the user's request comes first" in text and "Other live sessions" not in text
    assert REQUEST in resume(project)


@pytest.mark.parametrize(
    ("ending", "is_offered"),
    [
        (lambda session: session.reply("Done."), False),
        (lambda session: session.tasks(Tax="completed").reply("Done.").ask("/exit"), False),
        (lambda session: session.tasks(Tax="pending").reply("The tax is next."), True),
        (lambda session: session.reply("Let me look.").call("Read", file_path="a.py"), True),
        (lambda session: session.call("Bash", command="make").ask("[Request interrupted by user]"), True),
        (lambda session: session.add("assistant", "API Error: 500", isApiErrorMessage=True), True),
    ],
)
def test_only_unfinished_work_gets_more_than_a_line(project, claude, ending, is_offered):
    ending(claude().ask("Round the totals").edit("money.py"))
    for text in (brief(project), resume(project)):
        assert (TAG in text) == is_offered
        assert text.count("Round the totals") == 1


@pytest.mark.parametrize("prompt", ["continue", "Please pick up the invoice work where Claude left off"])
def test_resume_is_not_about_the_session_that_asks(project, home, claude, prompt):
    claude(age=60).ask("Round the totals").edit("money.py")
    home.write(".gemini/tmp/app/.project_root", str(project.root))
    records = [{"sessionId": "asker"}, {"type": "user", "content": prompt}]
    for command in ("", "agnostic-ai handoff resume"):
        if command:
            records.append({"type": "gemini", "content": "", "toolCalls": [shell("ls", "success"), shell(command)]})
        home.write(".gemini/tmp/app/chats/session-1-asker.jsonl", "".join(json.dumps(r) + "\n" for r in records))
        assert "Round the totals" in resume(project) and prompt not in resume(project)


def shell(command, status="scheduled"):
    return {"id": command, "name": "run_shell_command", "args": {"command": command}, "status": status}


def test_a_newer_session_outranks_a_handoff(project, claude):
    project.run("handoff", "write", stdin="## Goal\nTASK_A\n")
    claude(age=-2).ask("forget A, do TASK_B").reply("Shall I start?").ask("yes, go ahead")
    for text in (brief(project), resume(project), project.run("switch", "--print").out):
        assert text.index("TASK_B") < text.index("Background: an older handoff") < text.index("TASK_A")


def test_a_handoff_stands_for_the_session_that_wrote_it(project, claude):
    project.run("handoff", "write", stdin="## Goal\nTASK_A\n")
    session = claude(age=-2).ask("Round the totals").tasks(Tax="pending")
    session.run("agnostic-ai handoff write <<END\n...").reply("Handed off.")
    assert TAG not in brief(project) and "TASK_A" in brief(project)
    session.edit("later.py")
    assert "later.py" in brief(project)


def test_it_does_not_come_again(project, claude, monkeypatch):
    claude(age=60).ask("Round the totals")
    assert TAG in brief(project)
    assert TAG not in brief(project, source="compact")
    monkeypatch.setenv("AGNOSTIC_AI_SWITCHED", f"{int(time.time()) - 30} claude:one")
    assert brief(project) == ""
    claude("two").ask("Now the tax rules").reply("Looking.").edit("tax.py")
    assert "tax rules" in brief(project)  # The harness that `switch` started has begun another session.
    assert TAG not in brief(project, "claude", "two", source="resume")


def test_init_turns_the_hook_on(project, home):
    project.run("init", "-t", "claude", cwd=home.write("fresh/README", "").parent)
    assert "handoff-hook" in home.data("fresh/agnostic-ai.yaml")["builtins"]
