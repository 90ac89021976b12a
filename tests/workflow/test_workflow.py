"""The gate and the background tests."""

import time

import pytest

FAILURE = ".agnostic-ai/local/state/tests-failure.json"
SUITE = """\
    import os, time
    with open("runs", "a") as runs:
        print("start", file=runs, flush=True)
        while not os.path.exists("go"):
            time.sleep(0.05)
        print("end", file=runs)
    """


def configure(project, shared="{}", local="{}"):
    project.manifest("claude, codex", f"builtins: [workflow]\nworkflow: {shared}")
    project.write("agnostic-ai.local.yaml", f"workflow: {local}\n")
    project.sync()


def call(project, event, tool="", session="s", **arguments):
    payload = {"hook_event_name": event, "session_id": session, "tool_name": tool, "tool_input": arguments}
    result = project.run("hook", "workflow", stdin=payload)
    assert result.err == ""
    return result.out


def edit(project, path="src/app.py", session="s"):
    return call(project, "PreToolUse", "Write", session, file_path=path)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_by_default_there_are_only_the_skills(project):
    configure(project)
    for name in ("triage", "debug-methodically", "verify-done"):
        assert project.frontmatter(f".claude/skills/{name}/SKILL.md")["name"] == name
    assert edit(project) == ""
    assert project.run("gate", "pass", "--json").json["state"] == "off"


def test_triage_opens_the_gate_for_one_session(project):
    configure(project, "{gate: {until: triage}}")
    assert "agnostic-ai gate pass" in edit(project)
    assert "deny" in call(project, "PreToolUse", "Bash", command="sed -i s/a/b/ src/app.py")
    assert "deny" in call(project, "PreToolUse", "PowerShell", command=r"Set-Content src\app.py x")
    assert "closed" in project.run("gate", "status").out
    project.run("gate", "pass", "Fix the parser")
    assert edit(project) == edit(project, "other.py") == ""
    assert "Fix the parser" in project.run("gate", "status").out
    assert "deny" in edit(project, session="next")
    project.run("gate", "pass")
    assert edit(project, session="next") == edit(project) == ""
    project.run("gate", "reset")
    assert "deny" in edit(project)


def test_the_step_that_opens_it_is_never_blocked(project):
    project.write("check.py", "import sys; open(sys.argv[1])")
    configure(project, "{gate: {allow: [plans]}}", "{gate: {check: python check.py design.yaml, name: design review}}")
    for path in ("design.yaml", "plans/a.json", "docs/a.md", "agnostic-ai.yaml", ".agnostic-ai/x.yaml", "../out.py"):
        assert edit(project, path) == "", path
    for command in ("agnostic-ai gate pass > result.json && echo x > a.py", "pytest > /dev/null", "cat src/app.py"):
        assert call(project, "PreToolUse", "Bash", command=command) == "", command
    assert "until design review passes" in edit(project)
    assert "design.yaml" in project.run("gate", "pass", status=1).out
    project.write("design.yaml", "Goal: x\n")
    assert edit(project) == ""  # the hook tries the check itself
    project.run("gate", "pass")


def test_a_command_in_the_shared_manifest_is_not_run_and_the_user_is_told(project):
    configure(project, "{gate: {check: touch ran}, tests: {command: touch ran}}")
    first = edit(project)
    assert "agnostic-ai.local.yaml" in first
    assert "deny" not in first
    assert edit(project) == call(project, "PostToolUse", "Write", file_path="a.py") == ""
    assert "`workflow.gate.check` is not run" in project.run("gate", "pass").err
    assert not project.has("ran")


def test_a_command_in_the_home_manifest_is_run(project, home):
    home.spec("agnostic-ai.yaml", "workflow: {gate: {check: 'echo not yet && exit 1'}}\n")
    configure(project)
    assert "not yet" in edit(project)


@pytest.mark.parametrize("event", ["UserPromptSubmit", "PostToolUse"])
def test_a_failure_is_told_once_at_the_next_turn(project, event):
    configure(project, local="{tests: {command: 'echo test_sum broke && exit 3'}}")
    assert call(project, "PostToolUse", "Edit", file_path="a.py") == ""
    wait_until(lambda: project.has(FAILURE))
    told = call(project, event, "Bash", command="ls")
    assert "failed with status 3" in told
    assert "test_sum broke" in told
    assert call(project, event, "Bash", command="ls") == ""


def test_edits_during_a_run_share_one_more_run(project):
    project.write("suite.py", SUITE)
    configure(project, local="{tests: {command: python suite.py, timeout: 120}}")
    call(project, "PostToolUse", "Edit", file_path="README.md")
    assert not project.has(".agnostic-ai/local/state/tests-waiting.json")
    call(project, "PostToolUse", "Edit", file_path="a.py")
    wait_until(lambda: project.has("runs"))
    for _ in range(4):
        call(project, "PostToolUse", "Bash", command="echo x >> a.py")
    project.write("go", "")
    wait_until(lambda: project.read("runs").count("end") >= 2)
    assert project.read("runs").split() == ["start", "end", "start", "end"]
    assert call(project, "UserPromptSubmit") == ""


def test_a_run_that_hangs_is_ended_and_reported(project):
    project.write("suite.py", "import time; time.sleep(60)")
    configure(project, local="{tests: {command: python suite.py, timeout: 1}}")
    project.run("hook", "workflow", "--only", "tests")
    assert "did not finish" in call(project, "UserPromptSubmit")
