"""A hook that was written for one harness works in the others."""

import json
from itertools import permutations
from types import SimpleNamespace

import pytest
from handlers.vendors import VENDORS, fire, refusal
from support import hook_commands
from systems import needs_sh

OTHERS = [name for name in VENDORS if name != "claude"]
DENY = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "NO"}
REFUSALS = {
    "status": "echo NO >&2; exit 2",
    "nested": f"echo '{json.dumps({'hookSpecificOutput': DENY})}'",
    "decision": """echo '{"decision": "block", "reason": "NO"}'""",
    "halt": """echo '{"continue": false, "stopReason": "NO"}'""",
}
CHECK = """\
import json, sys
call = json.load(sys.stdin)
if {condition}:
    print({reply})
"""


def synced(project, target, **fields):
    project.manifest(target)
    project.spec("hooks/h.yaml", json.dumps(fields))
    return project.sync("-v")


def checking(project, condition, reply=None):
    reply = reply or {"hookSpecificOutput": DENY}
    project.spec("scripts/check.py", CHECK.format(condition=condition, reply=repr(json.dumps(reply))))
    return "python3 .agnostic-ai/scripts/check.py"


def saying(answer):
    return f"echo '{json.dumps(answer)}'"


def reply_to(project, name, call):
    vendor = VENDORS[name]
    return fire(project, vendor, vendor.payload(str(project.root), *call)).json


@pytest.mark.parametrize("name", OTHERS)
def test_a_hook_sees_claudes_shell_tool(project, name):
    vendor = VENDORS[name]
    command = checking(project, 'call["tool_name"] == "Bash" and "push" in call["tool_input"]["command"]')
    synced(project, vendor.target, on="before-tool", match="shell", command=command)
    assert [refusal(project, vendor, vendor.shell(line)) for line in ("git push", "git log")] == ["NO", False]


@pytest.mark.parametrize("name", OTHERS)
def test_a_hook_sees_each_edited_file_by_its_full_path(project, name):
    vendor = VENDORS[name]
    condition = f'call["tool_name"] == "Edit" and call["tool_input"]["file_path"] == "{project.root}/db/schema.sql"'
    synced(project, vendor.target, on="before-tool", match="edit", command=checking(project, condition))
    assert [refusal(project, vendor, vendor.edit(path)) for path in ("db/schema.sql", "a.py")] == ["NO", False]


@pytest.mark.parametrize("name", ["gemini", "cursor", "vscode", "windsurf", "antigravity", "kiro"])
def test_every_form_of_refusal_blocks(project, name):
    vendor = VENDORS[name]
    for command in REFUSALS.values():
        synced(project, vendor.target, on="before-tool", command=command)
        assert refusal(project, vendor, vendor.shell("ls")) == "NO", command
    synced(project, vendor.target, on="before-tool", command="exit 2")
    assert refusal(project, vendor, vendor.shell("ls")) == "Blocked by a hook."


@pytest.mark.parametrize("name", OTHERS)
def test_the_guard_knows_each_vendors_tools(project, name):
    vendor = VENDORS[name]
    project.spec("AGNOSTIC_AI.md", "Be brief.\n")
    project.manifest(vendor.target, "builtins: [guards]")
    project.sync()
    generated = project.holding("Be brief.")[0]
    calls = [vendor.shell("cat .env"), vendor.read(str(project / ".env")), vendor.edit(str(project / generated))]
    assert all("agnostic-ai guard" in (refusal(project, vendor, call) or "") for call in calls)
    assert refusal(project, vendor, vendor.shell("npm test")) is False


NATIVE_CHECKS = {
    "gemini": ('call["tool_name"] == "run_shell_command"', 'call["tool_input"]["command"]', {"decision": "deny"}),
    "cursor": ('call["tool_name"] == "Shell"', 'call["tool_input"]["command"]', {"permission": "deny"}),
    "copilot": ('call["toolName"] == "bash"', 'call["toolArgs"]["command"]', {"permissionDecision": "deny"}),
    "antigravity": (
        'call["toolCall"]["name"] == "run_command"',
        'call["toolCall"]["args"]["CommandLine"]',
        {"decision": "deny"},
    ),
}


@pytest.mark.parametrize(
    ("origin", "name"), [*permutations(["gemini", "cursor"]), *((origin, "claude") for origin in NATIVE_CHECKS)]
)
def test_a_hook_in_another_dialect_gets_its_own_payloads(project, origin, name):
    is_shell, line, reply = NATIVE_CHECKS[origin]
    command = checking(project, f'{is_shell} and "push" in {line}', reply | {"reason": "NO"})
    vendor = VENDORS[name]
    synced(project, name, on="before-tool", match="shell", dialect=origin, command=command)
    assert [refusal(project, vendor, vendor.shell(line)) for line in ("git push", "git log")] == ["NO", False]


def test_a_hook_for_codex_gets_an_edit_as_a_patch(project):
    command = checking(project, '"*** Update File: " in call["tool_input"]["command"]')
    synced(project, "claude", on="before-tool", match="edit", dialect="codex", command=command)
    assert refusal(project, VENDORS["claude"], VENDORS["claude"].edit("a.py")) == "NO"


def test_import_records_the_dialect_and_leaves_the_hook_unwrapped_there(project):
    project.manifest("claude, gemini")
    project.write(".gemini/hooks/no.py", CHECK.format(condition=NATIVE_CHECKS["gemini"][0], reply=repr("no")))
    handler = {"type": "command", "command": "python3 .gemini/hooks/no.py"}
    hooks = {"BeforeTool": [{"matcher": "run_shell_command", "hooks": [handler]}]}
    project.write(".gemini/settings.json", json.dumps({"hooks": hooks}))
    project.run("import", "gemini")
    project.sync()
    assert project.data(".agnostic-ai/hooks/before-tool-no.yaml")["dialect"] == "gemini"
    assert project.data(".gemini/settings.json")["hooks"] == hooks
    assert "--dialect gemini" in hook_commands(project.data(".claude/settings.json"))[0]


def test_a_json_refusal_imported_from_claude_blocks_in_gemini(project):
    project.manifest("claude, gemini")
    reply = repr(json.dumps({"hookSpecificOutput": DENY}))
    project.write(".claude/hooks/no.py", CHECK.format(condition='call["tool_name"] == "Bash"', reply=reply))
    handler = {"type": "command", "command": 'python3 "$CLAUDE_PROJECT_DIR"/.claude/hooks/no.py'}
    hooks = {"PreToolUse": [{"matcher": "Bash", "hooks": [handler]}]}
    project.write(".claude/settings.json", json.dumps({"hooks": hooks}))
    project.run("import", "claude")
    project.sync()
    assert refusal(project, VENDORS["gemini"], VENDORS["gemini"].shell("touch made")) == "NO"
    assert project.data(".claude/settings.json")["hooks"] == hooks


def test_cursors_shell_event_works_elsewhere(project):
    project.manifest("claude, cursor")
    condition = 'call["hook_event_name"] == "beforeShellExecution" and "push" in call["command"]'
    reply = repr(json.dumps({"permission": "deny", "agentMessage": "NO"}))
    project.write(".cursor/hooks/no.py", CHECK.format(condition=condition, reply=reply))
    document = {"version": 1, "hooks": {"beforeShellExecution": [{"command": "python3 .cursor/hooks/no.py"}]}}
    project.write(".cursor/hooks.json", json.dumps(document))
    project.run("import", "cursor")
    project.sync()
    assert project.data(".cursor/hooks.json") == document
    [command] = hook_commands(project.data(".claude/settings.json"))
    for line, expected in (("git push", {"hookSpecificOutput": DENY}), ("git log", {})):
        payload = {"tool_name": "Bash", "tool_input": {"command": line}}
        assert json.loads(project.shell(command, payload, CLAUDE_PROJECT_DIR=str(project.root)).out or "{}") == expected


@needs_sh
def test_a_command_of_the_released_version_keeps_the_harnesses_own_names(project):
    project.manifest("cursor")
    script = """grep -q '"tool_name": "Shell"' && exit 2"""
    payload = VENDORS["cursor"].payload(str(project.root), "Shell", {"command": "ls"})
    flags = ("--target", "cursor", "--event", "before-tool", "--", "sh", "-c", script)
    assert project.run("hook", "run", *flags, stdin=payload).json["permission"] == "deny"


def test_a_question_stays_one_or_becomes_a_refusal(project):
    command = saying({"hookSpecificOutput": DENY | {"permissionDecision": "ask"}})
    synced(project, "copilot, antigravity, codex", on="before-tool", command=command)
    assert reply_to(project, "vscode", ("run_in_terminal", {}))["hookSpecificOutput"]["permissionDecision"] == "ask"
    assert reply_to(project, "antigravity", ("run_command", {})) == {"decision": "force_ask", "reason": "NO"}
    assert "approval" in refusal(project, VENDORS["codex"], ("Bash", {"command": "ls"}))


def test_no_objection_is_not_an_approval(project):
    synced(project, "claude, antigravity", on="before-tool", dialect="gemini", command=saying({"decision": "allow"}))
    assert fire(project, VENDORS["claude"], {"tool_name": "Bash", "tool_input": {"command": "ls"}}).out == ""
    assert reply_to(project, "antigravity", ("run_command", {"CommandLine": "npm publish"})) == {"decision": "ask"}


def test_a_changed_input_is_passed_on_or_the_call_is_refused(project):
    command = saying({"hookSpecificOutput": {"updatedInput": {"new_string": "safe"}}})
    synced(project, "copilot, windsurf", on="before-tool", command=command)
    changed = reply_to(project, "copilot", VENDORS["copilot"].edit("a.py"))["modifiedArgs"]
    assert changed == {"path": "a.py", "old_str": "a", "new_str": "safe"}
    assert '{"new_string": "safe"}' in refusal(project, VENDORS["windsurf"], VENDORS["windsurf"].edit("a.py"))


def test_a_complaint_after_a_tool_call_reaches_the_model(project):
    synced(project, "cursor", on="after-edit", command="echo LINT >&2; exit 2")
    assert reply_to(project, "cursor", ("Write", {"file_path": "a.py"})) == {"additional_context": "LINT"}


def test_a_prompt_is_refused_in_cursor(project):
    synced(project, "cursor", on="prompt-submit", command=saying({"decision": "block", "reason": "NO"}))
    assert fire(project, VENDORS["cursor"], {"prompt": "hi"}).json == {"continue": False, "user_message": "NO"}


def test_vs_code_runs_a_hook_only_for_the_tools_that_it_matches(project):
    vendor = VENDORS["vscode"]
    synced(project, "copilot", on="before-tool", match="shell", command="exit 2")
    calls = [vendor.shell("ls"), vendor.read("a.py"), ("manage_todo_list", {})]
    assert [bool(refusal(project, vendor, call)) for call in calls] == [True, False, False]


def test_a_servers_tool_has_claudes_name(project):
    project.spec("mcps/my_db.yaml", "command: db\n")
    command = checking(project, 'call["tool_name"] == "mcp__my_db__drop_table"')
    synced(project, "gemini", on="before-tool", command=command)
    [emitted] = hook_commands(project.data(".gemini/settings.json")["hooks"])
    result = project.shell(emitted, {"tool_name": "mcp_my_db_drop_table"}, GEMINI_PROJECT_DIR=str(project.root))
    assert result.json == {"decision": "deny", "reason": "NO"}


@pytest.mark.parametrize(
    ("command", "written"), [("echo once >>log", "once\n"), ("agnostic-ai hook paths >>log", "fine.txt\na.py\n")]
)
def test_only_a_hook_that_reads_its_payload_runs_for_each_file(project, command, written):
    synced(project, "codex", on="after-edit", command=command)
    fire(project, VENDORS["codex"], VENDORS["codex"].payload(str(project.root), *VENDORS["codex"].edit("a.py")))
    assert project.read("log") == written


def test_antigravity_gets_start_text_once_and_prompt_text_once_a_turn(project):
    steps = [{"conversationId": name, "invocationNum": step} for name, step in [("a", 0), ("a", 1), ("a", 0), ("b", 0)]]
    heard = {}
    for on in ("session-start", "prompt-submit"):
        synced(project, "antigravity", on=on, command="echo TEXT")
        assert list(project.data(".agents/hooks.json")["agnostic-ai"]) == ["PreInvocation"]
        heard[on] = ["TEXT" in fire(project, VENDORS["antigravity"], step).out for step in steps]
    assert heard == {"session-start": [True, False, False, True], "prompt-submit": [True, False, True, True]}


@pytest.mark.parametrize("on", ["session-start", "prompt-submit"])
def test_codebuddy_gets_context_as_plain_text(project, on):
    synced(project, "codebuddy", on=on, command=saying({"hookSpecificOutput": {"additionalContext": "TEXT"}}))
    (command,) = hook_commands(project.data(".codebuddy/settings.json"))
    assert project.shell(command, {"cwd": str(project.root)}).out.strip() == "TEXT"


@pytest.mark.parametrize(("name", "pauses"), [("codebuddy", [0.1]), ("codex", [])])
def test_a_hook_stays_after_its_reply_only_where_the_harness_may_lose_it(project, monkeypatch, name, pauses):
    project.spec("memory/MEMORY.md", "- [Fact](fact.md): FACT_MARK\n")
    project.manifest(name, "builtins: [memory]")
    project.sync()
    slept = []
    monkeypatch.setattr("agnostic_ai.handlers._main.time", SimpleNamespace(sleep=slept.append))
    assert "FACT_MARK" in project.run("hook", "memory", "--target", name, stdin={"cwd": str(project.root)}).out
    assert slept == pauses


@pytest.mark.parametrize("name", ["windsurf", "kiro"])
def test_the_memory_arrives(project, name):
    project.spec("memory/MEMORY.md", "- [Fact](fact.md): FACT_MARK\n")
    project.manifest(name, "builtins: [memory]")
    project.sync()
    out = fire(project, VENDORS[name], {"hook_event_name": "SessionStart", "cwd": str(project.root)}).out
    assert "FACT_MARK" in out
    assert out.startswith('{"hookSpecificOutput"') == (name == "windsurf")


def test_codex_counts_its_cap_in_bytes(project):
    project.spec("memory/MEMORY.md", "".join(f"- [事実{n}](f{n}.md): {'日本語' * 20}\n" for n in range(70)))
    project.manifest("codex", "builtins: [memory]")
    project.sync()
    text = fire(project, VENDORS["codex"], {}).json["hookSpecificOutput"]["additionalContext"]
    assert 8_000 < len(text.encode()) <= 9_500


def test_cline_is_given_the_reason_and_each_command_is_checked(project):
    command = checking(project, 'call["tool_input"]["command"] == "git push"')
    assert "ends the run" in synced(project, "cline", on="before-tool", match="shell", command=command).text

    def reply(*commands):
        call = {"tool_call": {"input": {"commands": commands}}, "preToolUse": {"toolName": "run_commands"}}
        return project.shell(".clinerules/hooks/PreToolUse", call).json

    assert (reply("ls"), reply("ls", "git push")) == ({"cancel": False}, {"cancel": True, "errorMessage": "NO"})


def test_continue_gets_no_hook_and_a_warning(project):
    result = synced(project, "continue", on="before-tool", command="exit 2")
    assert "cannot block" in result.err
    assert not project.holding("exit 2")


@pytest.mark.parametrize(("name", "variable"), [("windsurf", "DEVIN_PROJECT_DIR"), ("grok", "GROK_HOOK_EVENT")])
def test_claudes_copy_stands_down_where_a_harness_has_its_own(project, name, variable):
    synced(project, f"claude, {name}", on="stop", command="echo RAN")
    [command] = hook_commands(project.data(".claude/settings.json"))
    assert (project.shell(command).out, project.shell(command, **{variable: "x"}).out) == ("RAN\n", "")


def test_a_script_that_waits_for_another_tool_name_gets_a_warning(project):
    command = checking(project, 'call["tool_name"] == "run_shell_command"')
    assert "add `dialect: gemini`" in synced(project, "gemini", on="before-tool", command=command).err
    assert "warning" not in synced(project, "gemini", on="before-tool", dialect="gemini", command=command).err


def test_an_unknown_dialect_is_an_error(project):
    project.spec("hooks/h.yaml", "on: stop\ndialect: gemeni\ncommand: x\n")
    assert "h.yaml:2" in project.sync(status=2).err
