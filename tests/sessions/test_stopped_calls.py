"""A call that a rule, a hook or the harness stopped is never shown as done, and hides no real failure."""

import json

import pytest
from sessions.native import Claude, Codex, Copilot, Factory, Gemini, OpenCode, Pi, Qwen, section

PUSH, FILE = {"command": "git push"}, {"path": "cache.py"}
SHELL = "run_shell_command"
TOOLS = {
    Claude: ("Bash", "Edit"),
    Codex: ("shell", "apply_patch"),
    Copilot: ("bash", "edit"),
    Factory: ("Execute", "Edit"),
    Gemini: (SHELL, "replace"),
    OpenCode: ("bash", "edit"),
    Pi: ("bash", "edit"),
    Qwen: (SHELL, "edit"),
}
HOOK_PREFIXES = {
    Claude: "PreToolUse:Bash hook error: ",
    Codex: "Command blocked by PreToolUse hook: ",
    Copilot: "Denied by preToolUse hook: ",
    Factory: "Error: ",
    Gemini: "Tool execution blocked: ",
    OpenCode: "",
    Pi: "",
    Qwen: "",
}


@pytest.fixture(autouse=True)
def repository(project):
    project.manifest(more="builtins: [archive, guards]")
    project.commit()


@pytest.fixture
def verdict(project):
    """What the guard really says, so that a change of its wording cannot go unnoticed here."""
    payload = {"tool_name": "Bash", "tool_input": {"command": "git push -f origin main"}, "cwd": str(project.root)}
    reply = project.run("hook", "guard", "--target", "claude", stdin=payload).json
    return reply["hookSpecificOutput"]["permissionDecisionReason"]


def error(harness, text):
    if harness in (Claude, Factory):
        return {"content": text, "is_error": True}
    if harness is Codex:
        return {"output": text}
    if harness is Copilot:
        return {"error": {"message": text, "code": "denied"}}
    if harness is Gemini:
        return {"status": "error", "error": text}
    return {"error": text}


def stopped_calls(project, home, harness, text):
    shell, edit = TOOLS[harness]
    result = error(harness, text)
    return harness(home, project).tool(shell, PUSH, **result).tool(edit, FILE, **result).state()


def check_denied(text):
    assert section(text, "Last commands") == "- denied: `git push`"
    assert "Last failure" not in text and "edited" not in text


@pytest.mark.parametrize("harness", TOOLS)
def test_a_call_that_the_guard_stopped_is_denied(project, home, harness, verdict):
    check_denied(stopped_calls(project, home, harness, HOOK_PREFIXES[harness] + verdict))


def test_a_command_that_prints_the_guards_verdict_has_run(project, home, verdict):
    text = Claude(home, project).tool("Bash", PUSH, **error(Claude, f"Exit code 1\n{verdict}")).state()
    assert section(text, "Last commands").startswith("- exit 1: ")


@pytest.mark.parametrize("harness", TOOLS)
def test_a_call_that_another_hook_stopped_has_failed_for_the_hooks_reason(project, home, harness):
    text = stopped_calls(project, home, harness, HOOK_PREFIXES[harness] + "Run the linter first.")
    assert "Run the linter first." in section(text, "Last failure")
    assert "edited" not in text


@pytest.mark.parametrize(
    ("harness", "message"),
    [
        (Claude, "Permission to use Bash with command git push has been denied."),
        (Claude, "Claude requested permissions to use Bash, but you haven't granted it yet."),
        (Claude, "This command requires approval"),
        (Codex, r'exec_command failed: CreateProcess { message: "Rejected(\"`git push` rejected: policy forbids'),
        (Codex, 'exec_command failed for `a\nb`: CreateProcess { message: "Rejected(\\"rejected: blocked by policy'),
        (Codex, "patch rejected: writing outside of the project; rejected by user approval settings"),
        (Copilot, "Permission denied because no interactive user response was available."),
        (Copilot, "Permission to run this tool was denied due to the following rules: `shell(git push)`"),
        (Factory, "Error: This command is blocked by your organization's security policy"),
        (Factory, "Error: Tool Create is not permitted in this exec session."),
        (Factory, "Error: Exec ended early: insufficient permission to proceed."),
        (Gemini, "Tool execution denied by policy."),
        (Gemini, 'Tool execution for "Shell" requires user confirmation, which is not supported'),
        (OpenCode, "The user has specified a rule which prevents you from using this specific tool call."),
        (Qwen, 'This "run_shell_command" invocation was denied by permission rules.'),
        (Qwen, 'Qwen Code requires permission to use "edit", but that permission was declined.'),
    ],
)
def test_a_call_without_permission_is_denied(project, home, harness, message):
    check_denied(stopped_calls(project, home, harness, message))


@pytest.mark.parametrize(("source", "outcome"), [("config", "denied"), ("hook", "failed")])
def test_claude_marks_a_denial_in_the_record(project, home, source, outcome):
    session = Claude(home, project).tool("Bash", PUSH, **error(Claude, "git in 'app' needs approval."))
    *earlier, last = session.path.read_text().splitlines(keepends=True)
    session.path.write_text("".join(earlier))
    session.add(json.loads(last) | {"permissionDecision": {"decision": "reject", "source": source}})
    assert section(session.state(), "Last commands").startswith(f"- {outcome}: ")


def test_a_denied_plan_was_not_rejected_by_the_user(project, home):
    denial = error(Claude, "Permission to use ExitPlanMode has been denied.")
    text = Claude(home, project).tool("ExitPlanMode", {"plan": "1. Drop the table"}, **denial).state()
    assert "1. Drop the table" in text and "rejected" not in text


@pytest.mark.parametrize("message", ["Sibling tool call errored", "Cancelled: parallel tool call Bash(pytest) errored"])
def test_a_cancelled_call_does_not_hide_the_failure_that_caused_it(project, home, message):
    session = Claude(home, project).tool("Bash", {"command": "pytest"}, **error(Claude, "Exit code 1\nKeyError: 7"))
    text = session.tool("Bash", PUSH, **error(Claude, f"<tool_use_error>{message}</tool_use_error>")).state()
    assert "KeyError: 7" in section(text, "Last failure")
    assert section(text, "Last commands").endswith("- cancelled: `git push`")


@pytest.mark.parametrize("escape", ["", "\\"])
def test_a_command_that_failed_in_the_sandbox_of_codex_shows_its_error(project, home, escape):
    stream = f'StreamOutput {{ text: {escape}"fatal: no lock{escape}\\nStop{escape}", truncated_after_lines: None }}'
    value = f"ExecToolCallOutput {{ exit_code: 128, stderr: {stream}, aggregated_output: {stream}, duration: 0ns }}"
    text = Codex(home, project).tool("exec_command", PUSH, f"exec_command failed for `git push`: {value}").state()
    assert section(text, "Last failure") == "`git push`: exit 128.\n> fatal: no lock\n> Stop"


@pytest.mark.parametrize("length", [10, 500])
def test_a_running_command_of_codex_gets_its_result_from_the_last_poll(project, home, length):
    running = f"Command: git push {'x' * length}\nWall time: 1 seconds\nProcess running with session ID 42\nOutput:\n"
    session = Codex(home, project).tool("exec_command", PUSH, running)
    session.tool("write_stdin", {"session_id": 42}, "write_stdin failed: stdin is closed for this session")
    session.tool("write_stdin", {"session_id": 42}, "Process exited with code 1\nOutput:\nfatal: no remote")
    assert section(session.state(), "Last failure") == "`git push`: exit 1.\n> fatal: no remote"
