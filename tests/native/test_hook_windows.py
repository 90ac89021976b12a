"""One committed command runs in each shell that its harness may use. A shell that is not installed is skipped."""

import json
import os
import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BIN, hook_commands
from systems import NO_SH, WINDOWS

from agnostic_ai.native.hook_words import as_word, from_word

SHELLS = {name: shutil.which(name) for name in ("dash", "bash", "zsh", "pwsh")}
NODE = shutil.which("node")
FILES = {"claude": ".claude/settings.json", "gemini": ".gemini/settings.json", "cursor": ".cursor/hooks.json"}
FILES |= {"qwen": ".qwen/settings.json"}
TOOLS = {"claude": "Bash", "gemini": "run_shell_command", "cursor": "Shell", "qwen": "run_shell_command"}
CASES = [(target, shell) for target in FILES for shell in SHELLS if (target, shell) != ("qwen", "pwsh")]
AWKWARD = """grep -q '"Bash"' && { echo 'NO #> "$x" %PATH% é' >&2; exit 2; } # ./comment"""


def run(project, target, shell, command, line):
    """Each harness builds its command line in its own way. The PATH is a desktop app's."""
    if WINDOWS:
        pytest.skip(NO_SH)
    if not SHELLS[shell]:
        pytest.skip(f"{shell} is not installed")
    payload = json.dumps({"tool_name": TOOLS.get(target, "bash"), "tool_input": {"command": line}})
    stdin = payload
    if target == "cursor" and shell == "pwsh":
        file = project.write("payload.json", payload)
        command, stdin = f"Get-Content -LiteralPath '{file}' -Raw | & {{ $input | {command} }}", ""
    elif target == "cursor":
        command, stdin = f"{command} <<'END'\n{payload}\nEND", ""
    elif target == "gemini" and shell == "pwsh":
        command += "; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"
    environment = os.environ | {"PATH": os.defpath, f"{target.upper()}_PROJECT_DIR": str(project.root)}
    environment |= {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    options = {"cwd": project.root, "env": environment, "capture_output": True, "text": True}
    done = subprocess.run([SHELLS[shell], "-c", command], input=stdin, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def install(home):
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/agnostic-ai").symlink_to(BIN / "agnostic-ai")


@pytest.mark.parametrize(("target", "shell"), CASES)
def test_the_guard_is_silent_until_the_program_is_in_a_usual_folder(project, home, target, shell):
    project.manifest(target, "builtins: [guards]")
    project.sync()
    [command] = hook_commands(project.data(FILES[target]))
    assert run(project, target, shell, command, "git reset --hard") == ""
    install(home)
    assert "deny" in run(project, target, shell, command, "git reset --hard")


@pytest.mark.parametrize(("target", "shell"), [case for case in CASES if case[0] != "claude"])
def test_a_users_hook_keeps_its_text(project, home, target, shell):
    project.manifest(target)
    project.spec("hooks/h.yaml", json.dumps({"on": "before-tool", "command": AWKWARD}))
    project.sync()
    install(home)
    [command] = hook_commands(project.data(FILES[target]))
    assert r"NO #> \"$x\" %PATH% é" in run(project, target, shell, command, "ls")


@pytest.mark.parametrize(("target", "shell"), [("copilot", "pwsh"), ("gemini", "pwsh")])
def test_a_command_for_windows_is_translated_too(project, home, target, shell):
    windows = "if ([Console]::In.ReadToEnd() -match 'Bash') { exit 2 }"
    project.manifest(target)
    project.spec("hooks/h.yaml", json.dumps({"on": "before-tool", "command": "true", "commandWindows": windows}))
    project.sync()
    install(home)
    if SHELLS["pwsh"]:
        (home / ".local/bin/pwsh").symlink_to(SHELLS["pwsh"])
    if target == "copilot":
        command = project.data(".github/hooks/agnostic-ai.json")["hooks"]["preToolUse"][0]["powershell"]
    else:
        [command] = hook_commands(project.data(FILES[target]))
    assert "deny" in run(project, target, shell, command, "ls")


@pytest.mark.parametrize("shell", ["dash", "pwsh"])
def test_claudes_guard_stands_down_under_cursor(project, home, shell):
    project.manifest("claude, cursor", "builtins: [guards]")
    project.sync()
    install(home)
    [command] = hook_commands(project.data(FILES["claude"]))
    assert "deny" in run(project, "claude", shell, command, "git reset --hard")
    assert run(project, "cursor", shell, command, "git reset --hard") == ""


@pytest.mark.skipif(not NODE, reason="Node is not installed")
def test_a_plugin_guards_without_sh(project):
    project.manifest("opencode", "builtins: [guards]")
    project.sync()
    project.write("plugin.mjs", project.read(".opencode/plugins/agnostic-ai.js"))
    script = """
        const hooks = await (await import("./plugin.mjs")).AgnosticAi({ directory: process.cwd() });
        await hooks["tool.execute.before"]({ tool: "bash" }, { args: { command: "cat .env" } });
    """
    options = {"cwd": project.root, "env": os.environ | {"PATH": str(BIN)}, "capture_output": True, "text": True}
    assert "agnostic-ai guard" in subprocess.run([NODE, "--input-type=module", "-e", script], **options).stderr


@given(st.text())
def test_any_text_is_one_plain_word(text):
    word = as_word(text)
    assert from_word(word) == text
    assert word.isascii()
    assert all(letter.isalnum() or letter in "+~./_-" for letter in word)
