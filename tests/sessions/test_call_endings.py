"""A call that was refused, stopped or left running is neither a success nor an ordinary failure."""

import pytest
from sessions.native import GOAL, Claude, Codex, Copilot, Factory, Gemini, OpenCode, Pi, Qwen, section

SAID = "Keep the old cache.\nAsk me first."
PUSH, FILE, PLAN = {"command": "git push"}, {"path": "cache.py"}, {"plan": "1. Drop the table"}
CLAUDE = "The user doesn't want to proceed with this tool use. The tool use was rejected."
CLAUDE_SAID = f"{CLAUDE} To tell you how to proceed, the user said:\n{SAID}"
COPILOT = "The user rejected this tool call."
COPILOT_SAID = f"{COPILOT} User feedback: {SAID}"
COPILOT_PLAN = (
    f"Plan not approved. User feedback:\n\n{SAID}\n\nPlease update the plan based on this feedback and try again."
)
OPENCODE = "The user rejected permission to use this specific tool call"
OPENCODE_SAID = f"{OPENCODE} with the following feedback: {SAID}"
GEMINI = {"status": "cancelled", "error": "[Operation Cancelled] Reason: User denied execution."}
GEMINI_PLAN = f"Plan rejected. User feedback: {SAID}\n\nThe plan is stored at: /plans/a.md\nRevise the plan."
QWEN = {"error": "[Operation Cancelled] Reason: User did not allow tool call"}
SHELL = "run_shell_command"
REJECTED = "A proposal that the user rejected"


@pytest.fixture(autouse=True)
def repository(project):
    project.manifest(more="builtins: [archive]")
    project.commit()


def error(text):
    return {"content": text, "is_error": True}


def gemini(text):
    return {"output": f"<untrusted_context>\n{text}\n</untrusted_context>"}


def qwen(output, code, signal):
    lines = f"Output: {output}\nError: (none)\nExit Code: {code}\nSignal: {signal}\nProcess Group PGID: 7"
    return {"output": f"Command: git push\nDirectory: (root)\n{lines}"}


def opencode(note):
    return {"output": f"pushing\n\n<shell_metadata>\n{note}\n</shell_metadata>", "metadata": {"exit": None}}


WITH_FEEDBACK = [
    (Claude, "Bash", "Edit", error(CLAUDE_SAID)),
    (Copilot, "bash", "edit", {"error": {"message": COPILOT_SAID, "code": "denied"}}),
    (OpenCode, "bash", "edit", {"error": OPENCODE_SAID}),
]
WITHOUT_FEEDBACK = [
    (Claude, "Bash", "Edit", error(CLAUDE)),
    (Codex, "shell", "apply_patch", {"output": "patch rejected by user"}),
    (Copilot, "bash", "edit", {"error": {"message": COPILOT, "code": "rejected"}}),
    (Factory, "Execute", "Edit", error("Tool execution cancelled by user")),
    (Gemini, SHELL, "replace", GEMINI),
    (OpenCode, "bash", "edit", {"error": f"{OPENCODE}."}),
    (Qwen, SHELL, "edit", QWEN),
    (Qwen, SHELL, "edit", {"error": 'Tool "edit" was canceled by the user.'}),
]


@pytest.mark.parametrize(("harness", "shell", "edit", "result"), WITH_FEEDBACK)
def test_feedback_arrives_with_the_call_that_it_refused(project, home, harness, shell, edit, result):
    session = harness(home, project).tool(shell, PUSH, **result).tool(edit, FILE, **result).tool("fetch", {}, **result)
    text = session.state()
    assert section(text, "The user's request") == GOAL
    for asked in ("May I run `git push`?", "May I edit cache.py?", "May I make this tool call?"):
        assert f'Asked "{asked}", the user answered: No. {SAID}\n' in text
    assert f"May I run `git push`?\n\nNo. {SAID}" in session.archived()


@pytest.mark.parametrize(("harness", "shell", "edit", "result"), WITH_FEEDBACK + WITHOUT_FEEDBACK)
def test_a_refused_call_has_not_failed_and_has_changed_nothing(project, home, harness, shell, edit, result):
    session = harness(home, project).tool(shell, PUSH, **result).tool(edit, FILE, **result)
    text = session.state()
    assert section(text, "Last commands") == "- refused: `git push`"
    assert "Last failure" not in text and "edited" not in text
    archived = session.archived()
    assert "$ git push\nrefused" in archived and "+ failure" not in archived and "+ edit" not in archived


@pytest.mark.parametrize(("harness", "shell", "edit", "result"), WITH_FEEDBACK + WITHOUT_FEEDBACK)
def test_a_refusal_is_found_far_back_in_a_long_session(project, home, harness, shell, edit, result):
    text = harness(home, project).tool(edit, FILE, **result).go_on_at_length().state()
    assert "the older steps" in text and "edited" not in text
    assert (SAID in text) == ((harness, shell, edit, result) in WITH_FEEDBACK)


@pytest.mark.parametrize(
    ("harness", "tool", "result"),
    [
        (Claude, "Bash", error(f"Exit code 1\n{CLAUDE_SAID}")),
        (Claude, "Bash", {"content": CLAUDE_SAID}),
        (Codex, "shell", {"output": "Exit code: 0\nWall time: 0 seconds\nOutput:\npatch rejected by user"}),
        (Copilot, "bash", {"result": {"content": f"{COPILOT_SAID}\n<exited with exit code 1>"}}),
        (Copilot, "bash", {"result": {"content": COPILOT_PLAN}}),
        (Copilot, "view", {"result": {"content": COPILOT_PLAN}}),
        (Copilot, "server-tool", {"error": {"message": COPILOT_SAID, "code": "failure"}}),
        (Factory, "Execute", {"content": "Tool execution cancelled by user\n[Process exited with code 0]"}),
        (Gemini, SHELL, gemini(f"Output: {GEMINI_PLAN}")),
        (Gemini, "read_file", {"output": GEMINI_PLAN}),
        (OpenCode, "bash", {"output": OPENCODE_SAID, "metadata": {"exit": 1}}),
        (Qwen, SHELL, qwen(QWEN["error"], 1, "(none)")),
    ],
)
def test_a_tool_that_prints_a_refusal_does_not_speak_for_the_user(project, home, harness, tool, result):
    session = harness(home, project).tool(tool, PUSH, **result)
    text = session.state()
    assert "What the user said" not in text and "refused" not in text and REJECTED not in text
    assert "+ answer" not in session.archived()


def copilot_plan(session):
    plan = {"path": "/home/.copilot/session-state/one/plan.md", "file_text": PLAN["plan"]}
    session.tool("create", plan, result={"content": "Created"})
    return session.tool("exit_plan_mode", {"summary": "Drop it"}, result={"content": COPILOT_PLAN})


def claude_plan_file(session):
    session.tool("Write", {"file_path": "/home/.claude/plans/a.md", "content": PLAN["plan"]}, content="Created")
    return session.tool("ExitPlanMode", {}, **error(CLAUDE_SAID))


@pytest.mark.parametrize("is_long", [False, True])
@pytest.mark.parametrize(
    ("harness", "propose", "has_feedback"),
    [
        (Claude, lambda s: s.tool("ExitPlanMode", PLAN, **error(CLAUDE)), False),
        (Claude, claude_plan_file, True),
        (Copilot, copilot_plan, True),
        (
            Factory,
            lambda s: s.tool("ExitSpecMode", PLAN, **error("Plan not approved - remaining in Spec Mode.")),
            False,
        ),
        (Gemini, lambda s: s.tool("exit_plan_mode", PLAN, output=GEMINI_PLAN), True),
        (Gemini, lambda s: s.tool("exit_plan_mode", PLAN, output="Plan rejected. No feedback provided."), False),
        (Gemini, lambda s: s.tool("exit_plan_mode", PLAN, **GEMINI), False),
        (Qwen, lambda s: s.tool("exit_plan_mode", PLAN, output="Plan execution was not approved."), False),
        (Qwen, lambda s: s.tool("exit_plan_mode", PLAN, **QWEN), False),
    ],
)
def test_a_rejected_plan_is_not_the_plan(project, home, harness, propose, has_feedback, is_long):
    session = propose(harness(home, project))
    if is_long:
        session.go_on_at_length()
    text = session.state()
    assert section(text, REJECTED) == PLAN["plan"] and "## Plan" not in text
    assert section(text, "What the user said").endswith(f"No. {SAID}") == has_feedback
    archived = session.archived()
    assert archived.count(PLAN["plan"]) == archived.count("The user rejected the plan.") == 1


def test_the_next_plan_does_not_inherit_the_rejection(project, home):
    session = claude_plan_file(Claude(home, project)).tool("ExitPlanMode", {}, content="Closed", is_error=True)
    assert f"## {REJECTED}, and that the agent has since put to them again" in session.state()
    text = session.tool("ExitPlanMode", {}, content="User has approved your plan.").state()
    assert "## Plan, without the changes after which the user approved it" in text and REJECTED not in text
    text = session.tool("ExitPlanMode", {"plan": "1. Keep the table"}, content="User has approved your plan.").state()
    assert section(text, "Plan") == "1. Keep the table" and REJECTED not in text


def test_a_plan_stays_rejected_in_the_session_that_goes_on(project, claude):
    claude("old", age=900).ask(GOAL).call("ExitPlanMode", **PLAN).result(CLAUDE, is_error=True)
    claude("new").ask("continue").edit("cache.py")
    assert section(project.run("switch", "--print").out, REJECTED) == PLAN["plan"]


def test_a_plan_that_is_archived_before_its_verdict_still_gets_it(project, home):
    session = copilot_plan(Copilot(home, project))
    lines = session.path.read_bytes().splitlines(keepends=True)
    payload = {"sessionId": "one", "transcriptPath": str(session.path)}
    for written in (lines[:-1], lines):
        session.path.write_bytes(b"".join(written))
        project.run("hook", "archive", "--target", "copilot", "--event", "pre-compact", stdin=payload)
    assert f"May I go ahead with this plan?\n\nNo. {SAID}" in session.archived()


@pytest.mark.parametrize(
    ("harness", "tool", "result", "outcome"),
    [
        (Gemini, SHELL, gemini("Command was automatically cancelled because it exceeded the timeout"), "timed out"),
        (Gemini, SHELL, gemini("Output: (empty)\nSignal: 11\nProcess Group PGID: 7"), "killed by signal 11"),
        (Gemini, SHELL, gemini("Output: a\nSignal: 11\nb\nProcess Group PGID: 7"), "exit 0"),
        (Gemini, SHELL, gemini("Output: Command moved to background\nProcess Group PGID: 7"), "exit 0"),
        (Gemini, SHELL, gemini("Command moved to background (PID: 7). Output hidden."), "sent to the background"),
        (Gemini, SHELL, {"output": "Command is running in background. PID: 7."}, "sent to the background"),
        (Gemini, SHELL, gemini("Command was cancelled by user before it could complete."), "interrupted"),
        (Gemini, SHELL, {"status": "cancelled", "error": "[Operation Cancelled] User cancelled"}, "interrupted"),
        (Qwen, SHELL, {"error": "Command timed out after 120000ms before it could complete."}, "timed out"),
        (Qwen, SHELL, qwen("(empty)", "(none)", 11), "killed by signal 11"),
        (Qwen, SHELL, qwen("done", 0, 0), "exit 0"),
        (Qwen, SHELL, {"output": "Background shell started.\nid: bg_1"}, "sent to the background"),
        (Codex, "exec_command", {"output": "Wall time: 2.8 seconds\naborted by user"}, "interrupted"),
        (Codex, "shell", {"output": "aborted by user after 2.8s"}, "interrupted"),
        (Codex, "shell", {"output": r'exec_command failed: CreateProcess { "Rejected(\"rejected by user'}, "refused"),
        (OpenCode, "bash", opencode("shell tool terminated command after exceeding timeout 5 ms."), "timed out"),
        (OpenCode, "bash", opencode("User aborted the command"), "interrupted"),
        (OpenCode, "bash", {"error": "Tool execution aborted"}, "interrupted"),
        (Pi, "bash", {"error": "pushing\n\nCommand timed out after 5 seconds"}, "timed out"),
        (Pi, "bash", {"error": "Command aborted"}, "interrupted"),
        (Claude, "Bash", {"content": "Command running in background with ID: b1"}, "sent to the background"),
        (
            Copilot,
            "bash",
            {"result": {"content": "<command started in background with shellId: 0>"}},
            "sent to the background",
        ),
    ],
)
def test_a_command_is_shown_with_how_it_ended(project, home, harness, tool, result, outcome):
    text = harness(home, project).tool(tool, PUSH, **result).state()
    assert section(text, "Last commands").startswith(f"- {outcome}: ")
    assert ("## Last failure" in text) == outcome.startswith(("timed out", "killed"))


@pytest.mark.parametrize(
    ("harness", "tool", "output"),
    [
        (Codex, "apply_patch", "aborted by user after 0.4s"),
        (Codex, "request_user_input", "aborted by user after 9.1s"),
        (Gemini, "ask_user", "User dismissed ask_user dialog without answering."),
        (Qwen, "ask_user_question", "User declined to answer the questions."),
    ],
)
def test_a_stopped_edit_or_question_has_no_effect(project, home, harness, tool, output):
    text = harness(home, project).tool(tool, FILE | {"question": "Which port?"}, output=output).state()
    assert "edited" not in text and "the user answered" not in text


def test_codex_records_a_declined_command_as_an_item(project, home):
    item = {"type": "CommandExecution", "id": "c", "command": ["bash", "-lc", "git push"], "status": "declined"}
    text = Codex(home, project).event("item_completed", item=item).state()
    assert section(text, "Last commands") == "- refused: `git push`"


def test_a_process_that_ends_after_the_interruption_does_not_hide_it(project, home):
    session = Codex(home, project).tool("exec_command", PUSH, "Wall time: 2.8 seconds\naborted by user")
    item = {"type": "CommandExecution", "id": "call_1", "command": ["git", "push"], "status": "failed", "exit_code": -1}
    text = session.event("turn_aborted").event("item_completed", item=item).state()
    assert "The user interrupted it" in text and "- interrupted: `git push`" in text


CALL = {"type": "tool_use", "id": "c", "name": "Bash", "input": PUSH}
RESULT = {"type": "tool_result", "tool_use_id": "c", **error("Exit code 1\nfatal: no remote")}


def test_a_result_that_is_written_before_its_call_is_joined_to_it(project, home):
    session = Claude(home, project).say("user", [RESULT]).say("assistant", [CALL])
    assert "fatal: no remote" in section(session.state(), "Last failure")
    assert "$ git push\nexit 1" in session.archived()


def test_a_result_is_kept_beside_what_the_user_typed_meanwhile(project, home):
    session = Claude(home, project).say("assistant", [CALL]).say("user", [RESULT, {"type": "text", "text": SAID}])
    text = session.state()
    assert "fatal: no remote" in section(text, "Last failure") and SAID in text
    assert "$ git push\nexit 1" in session.archived()


@pytest.mark.parametrize(("reason", "opening"), [("aborted", "The user interrupted it"), ("error", "rate limit")])
def test_pi_makes_no_call_of_a_reply_that_broke_off(project, home, reason, opening):
    call = {"type": "toolCall", "id": "c", "name": "edit", "arguments": FILE}
    text = Pi(home, project).say("assistant", [call], stopReason=reason, errorMessage="429").state()
    assert opening in text and "edited" not in text


@pytest.mark.parametrize(
    "frame",
    [
        "Command: make\nDirectory: (root)\nOutput: {}\nError: (none)",
        "Directory: (root)\nOutput (stdout and stderr combined): {}\nExecution Error: (none)",
    ],
)
def test_the_last_failure_holds_only_what_qwens_command_printed(project, home, frame):
    error = frame.format("No rule") + "\nExit Code: 2\nSignal: (none)\nProcess Group PGID: 7"
    session = Qwen(home, project).tool("run_shell_command", {"command": "make"}, error=error)
    assert section(session.state(), "Last failure") == "`make`: exit 2.\n> No rule"
