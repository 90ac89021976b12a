"""A command that goes on in the background is shown with its end, where the transcript has that."""

import pytest
from sessions.native import GOAL, Claude, Codex, Copilot, Factory, Qwen, section

TEST, ERROR = "make test", "FAILED test_cache.py"
STILL_RUNNING = "<command with shellId: 0 is still running after 30 seconds. Use read_bash to continue waiting.>"


@pytest.fixture(autouse=True)
def repository(project):
    project.manifest(more="builtins: [archive]")
    project.commit()


def claude_tool(session, name, arguments, content, details):
    call = session.new_id()
    session.say("assistant", [{"type": "tool_use", "id": call, "name": name, "input": arguments}])
    message = {"role": "user", "content": [{"type": "tool_result", "tool_use_id": call, "content": content}]}
    return session.add({"type": "user", "message": message, "toolUseResult": details, **session.place})


def started(session, command=TEST, content="Command running in background with ID: b1."):
    return claude_tool(session, "Bash", {"command": command}, content, {"backgroundTaskId": "b1"})


def notice(state, words, process="b1"):
    summary = f'Background command "expect exit code 9" {words}'
    fields = f"<task-id>{process}</task-id>\n<status>{state}</status>\n<summary>{summary}</summary>"
    return f"<task-notification>\n{fields}\n</task-notification>\nRead the output file."


def fetched(session, status, output):
    task = {"task_id": "b1", "output": output, "exitCode": status}
    return claude_tool(session, "TaskOutput", {"task_id": "b1"}, output, {"task": task})


def stopped(session):
    details = {"message": "Successfully stopped task: b1", "task_id": "b1"}
    return claude_tool(session, "TaskStop", {"task_id": "b1"}, "", details)


def outcomes(project):
    return [command["outcome"] for command in project.run("switch", "--json").json["commands"]]


FAILURE = notice("failed", "failed with exit code 3")
SUCCESS = notice("completed", "completed (exit code 0)")


@pytest.mark.parametrize(
    "content",
    [
        "Command did not complete within its 2s timeout and was moved to the background (ID: b1).",
        "Command was manually backgrounded by user with ID: b1.",
    ],
)
def test_a_command_that_claude_moved_to_the_background_has_not_passed(project, home, content):
    started(Claude(home, project), content=content)
    assert outcomes(project) == ["sent to the background"]


@pytest.mark.parametrize("is_mid_turn", [False, True])
@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (FAILURE, "exit 3"),
        (SUCCESS, "exit 0"),
        (notice("killed", "was stopped"), "stopped"),
        (notice("completed", "came to rest"), "sent to the background"),
        (notice("failed", "failed with exit code 3", process="another"), "sent to the background"),
    ],
)
def test_a_notice_gives_the_end_after_later_requests(project, home, text, outcome, is_mid_turn):
    session = started(Claude(home, project)).reply("It runs.").ask("ok")
    if is_mid_turn:
        session.add({"type": "attachment", "attachment": {"type": "queued_command", "prompt": text}})
    else:
        session.ask(text)
    assert outcomes(project) == [outcome]
    assert section(session.state(), "The user's request") == GOAL


def test_a_notice_that_a_command_prints_ends_nothing(project, home):
    started(Claude(home, project)).tool("Bash", {"command": "cat log"}, content=FAILURE)
    assert outcomes(project) == ["sent to the background", "exit 0"]


@pytest.mark.parametrize("order", [("output",), ("output", "notice"), ("notice", "output")])
def test_the_output_that_the_model_fetches_is_the_last_failure(project, home, order):
    session = fetched(started(Claude(home, project)), None, "collecting")
    for step in order:
        if step == "notice":
            session.ask(FAILURE)
        else:
            fetched(session, 3, ERROR)
    assert outcomes(project) == ["exit 3"]
    assert section(session.state(), "Last failure") == f"`{TEST}`: exit 3.\n> {ERROR}"
    assert session.archived().count(ERROR) == 1


def test_a_pipe_with_no_recorded_output_has_not_passed(project, home):
    piped = f"{TEST} | tail"
    session = Claude(home, project).tool("Bash", {"command": piped}, content=ERROR)
    text = started(session, piped).ask(SUCCESS).state()
    assert "- exit 0, which may hide a failure: " in text and "It passed" not in text
    assert "It passed when it was run again" in fetched(session, 0, "9 passed").state()


def test_stopping_a_command_is_no_failure(project, home):
    session = stopped(started(Claude(home, project))).ask(FAILURE)
    assert outcomes(project) == ["stopped"]
    assert "+ failure" not in session.archived()


def test_stopping_a_command_that_has_ended_changes_nothing(project, home):
    stopped(started(Claude(home, project)).ask(FAILURE))
    assert outcomes(project) == ["exit 3"]


def test_the_archive_gets_an_end_that_comes_after_the_turn(project, home):
    session = started(Claude(home, project)).reply("It runs.")
    payload = {"session_id": "one", "transcript_path": str(session.path)}
    for next_record in (lambda: session.reply("It still runs."), lambda: fetched(session, 3, ERROR)):
        project.run("hook", "archive", "--target", "claude", "--event", "pre-compact", stdin=payload)
        [path] = (project / ".agnostic-ai/local/archive").glob("*.md")
        assert f"$ {TEST}\nsent to the background" in path.read_text("utf-8")
        next_record()
    assert session.archived().count(f"$ {TEST}\nexit 3\n{ERROR}") == 1


@pytest.mark.parametrize("start", [f"collecting\n{STILL_RUNNING}", "<command started in background with shellId: 0>"])
@pytest.mark.parametrize(
    ("tool", "content", "outcome"),
    [
        ("read_bash", STILL_RUNNING, "sent to the background"),
        ("read_bash", f"{ERROR}\n<shellId: 0 completed with exit code 3>", "exit 3"),
        ("stop_bash", "<command with id: 0 stopped>", "stopped"),
        ("view", f"{ERROR}\n<shellId: 0 completed with exit code 3>", "sent to the background"),
    ],
)
def test_copilot_comes_back_to_a_shell(project, home, start, tool, content, outcome):
    session = Copilot(home, project).tool("bash", {"command": TEST}, result={"content": start})
    session.tool(tool, {"shellId": "0"}, result={"content": content})
    assert outcomes(project) == [outcome]
    assert (ERROR in session.state()) == (outcome == "exit 3")


def test_copilots_notice_gives_the_status(project, home):
    session = Copilot(home, project).tool("bash", {"command": TEST}, result={"content": STILL_RUNNING})
    kind = {"type": "shell_completed", "shellId": "0", "exitCode": 3}
    session.add({"type": "system.notification", "data": {"content": "It has exited.", "kind": kind}})
    assert outcomes(project) == ["exit 3"]


@pytest.mark.parametrize(
    ("harness", "tool", "result", "outcome"),
    [
        (Factory, "Execute", {"content": "Background process started (PID: 7)\nCommand: a"}, "sent to the background"),
        (Factory, "Execute", {"content": "Command timed out after 2 seconds. Consider more."}, "timed out"),
        (Factory, "Execute", {"content": "Command timed out after 2 seconds\n[Process exited with code 0]"}, "exit 0"),
        (
            Qwen,
            "run_shell_command",
            {"output": 'Foreground command "make test" promoted to background as bg_1.'},
            "sent to the background",
        ),
    ],
)
def test_a_command_that_did_not_end_is_not_shown_as_done(project, home, harness, tool, result, outcome):
    harness(home, project).tool(tool, {"command": TEST}, **result)
    assert outcomes(project) == [outcome]


@pytest.mark.parametrize(
    "start", ["Background shell started.\nid: bg_1\npid: 7", 'Foreground command "a" promoted to background as bg_1.']
)
@pytest.mark.parametrize(
    ("end", "outcome"),
    [
        ("<status>failed</status><exit-code>3</exit-code>", "exit 3"),
        ("<status>completed</status><exit-code>0</exit-code>", "exit 0"),
        ("<status>failed</status><signal>9</signal>", "killed by signal 9"),
        ("<status>cancelled</status><signal>15</signal>", "stopped"),
    ],
)
def test_qwens_notice_gives_the_end_and_the_output(project, home, start, end, outcome):
    session = Qwen(home, project).tool("run_shell_command", {"command": TEST}, output=start).reply("It runs.")
    tail = '<output-tail truncated="false">1 &lt; 2 &amp; &lt;exit-code&gt;9&lt;/exit-code&gt;</output-tail>'
    text = f"<task-notification><task-id>bg_1</task-id><kind>shell</kind>{end}{tail}</task-notification>"
    kind = {"type": "user", "subtype": "notification", "provenance": "system"}
    session.add({**kind, **session.place, "message": {"parts": [{"text": text}]}})
    assert outcomes(project) == [outcome]
    has_failed = outcome not in ("exit 0", "stopped")
    assert ("> 1 < 2 &" in session.state()) == has_failed
    assert section(session.state(), "The user's request") == GOAL


def test_a_session_that_dies_while_it_waits_for_a_command_is_unfinished(project, home):
    running = "Process running with session ID 7\nOutput:\n"
    session = Codex(home, project).tool("exec_command", {"cmd": TEST}, running).reply("I will wait for the tests.")
    session.item("function_call", name="write_stdin", arguments='{"session_id": 7}', call_id="poll")
    assert project.run("switch", "--json").json["unfinished"]
