"""The emitted commands in cmd, for the harnesses that start it."""

import json
import shutil

import pytest
from support import BIN, SYSTEM, only_hook
from systems import needs_windows

pytestmark = needs_windows
FILES = {"codex": ".codex/hooks.json", "qwen": ".qwen/settings.json", "factory": ".factory/hooks.json"}
TOOLS = {"codex": "Bash", "qwen": "run_shell_command", "factory": "Execute"}
CHECK = """\
    import json, sys
    if json.load(sys.stdin)["tool_input"]["command"] == "git push":
        print("NOT NOW", file=sys.stderr)
        sys.exit(2)
    """


def emitted(project, target):
    hooks = project.data(FILES[target])
    if target == "codex":
        return hooks["hooks"]["PreToolUse"][0]["hooks"][0]["commandWindows"]
    return only_hook(hooks)


def reply(project, target, line, **variables):
    payload = {"cwd": str(project.root), "tool_name": TOOLS[target], "tool_input": {"command": line}}
    result = project.start(emitted(project, target), payload, **variables)
    assert result.status == 0, result
    return result.out


@pytest.mark.parametrize("target", FILES)
def test_the_guard_denies_and_allows(project, target):
    project.manifest(target, "builtins: [guards]")
    project.sync()
    answer = json.loads(reply(project, target, "git reset --hard"))
    assert answer["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert reply(project, target, "git status") == ""


@pytest.mark.parametrize("target", FILES)
def test_the_guard_is_silent_until_the_program_is_in_a_usual_folder(project, home, target):
    project.manifest(target, "builtins: [guards]")
    project.sync()
    assert reply(project, target, "git reset --hard", PATH=SYSTEM["PATH"]) == ""
    (home / ".local/bin").mkdir(parents=True)
    shutil.copy(BIN / "agnostic-ai.exe", home / ".local/bin")
    assert "deny" in reply(project, target, "git reset --hard", PATH=SYSTEM["PATH"])


@pytest.mark.parametrize("target", ["qwen", "factory"])
def test_a_users_plain_command_can_refuse(project, target):
    project.manifest(target)
    project.write("check.py", CHECK)
    project.spec("hooks/check.yaml", "on: before-tool\ncommand: python check.py\n")
    project.sync()
    assert "NOT NOW" in reply(project, target, "git push")
    assert reply(project, target, "git log") == ""
