"""On the real harnesses, a hook that was written for Claude is given Claude's names and is obeyed."""

import pytest
from conformance.tools import TOOLS

from agnostic_ai import registry

# The installed Crush is older than its hooks.
HOOKED = [name for name in TOOLS if registry.get_target(name).hooks and name != "crush"]
SCRIPT = """\
import json, os, sys
call = json.load(sys.stdin)
name, given = call["tool_name"], call["tool_input"]
if (name == "Bash" and "echo" in given["command"]) or (name == "Read" and os.path.isabs(given["file_path"])):
    reply = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "REFUSED_" + name}
    print(json.dumps({"hookSpecificOutput": reply}))
"""


@pytest.mark.parametrize("name", HOOKED)
def test_a_hook_that_tests_for_claudes_tools_blocks(project, home, harness, name):
    tools, in_project = TOOLS[name], registry.get_target(name).hooks.at.project
    folder = project if in_project else home
    script = home.write("check.py", SCRIPT)
    folder.spec("hooks/check.yaml", f"on: before-tool\nmatch: [shell, read]\ncommand: python3 {script}\n")
    project.manifest(name)
    project.sync()
    if not in_project:
        home.spec("agnostic-ai.yaml", f"targets: [{name}]\n")
        project.sync("--global")
    notes = project.write("notes.txt", "FILE_MARK\n")
    project.commit()
    calls = [tools.shell("echo RAN_$((6*7))")]
    if name != "codex":  # Codex has no tool for reading.
        calls.append(tools.read(str(notes)))
    session = harness(name, calls, flags=tools.flags)
    sent = "".join(session.turns)
    assert ("RAN_42" in sent, "FILE_MARK" in sent) == (False, False)
    if name == "cline":  # A refusal ends its run.
        assert len(session.turns) == 1
    else:
        assert ("REFUSED_Bash" in sent, "REFUSED_Read" in sent) == (True, name != "codex")


@pytest.mark.parametrize("name", ["codebuddy"])
def test_the_texts_of_several_start_hooks_all_arrive(project, harness, name):
    project.spec("memory/MEMORY.md", "- [Fact](fact.md): FACT_MARK\n")
    project.spec("hooks/hello.yaml", "on: session-start\ncommand: echo HELLO_MARK\n")
    project.manifest(name, "builtins: [memory]")
    project.sync()
    project.commit()
    first = harness(name).first
    assert (first.count("FACT_MARK"), first.count("HELLO_MARK")) == (1, 1)
