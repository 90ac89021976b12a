"""The hooks of the harnesses that use cmd on Windows. Each line runs in this system's shell: cmd there, and else sh."""

import json
import os
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from support import BIN, hook_commands

from agnostic_ai.doctor import hook_checks

FILES = {"codebuddy": ".codebuddy/settings.json", "factory": ".factory/hooks.json", "qwen": ".qwen/settings.json"}
NODE = shutil.which("node")


def run(project, target, payload):
    [command] = hook_commands(project.data(FILES[target]))
    assert command.startswith("set payload")
    options = {"cwd": project.root, "capture_output": True, "text": True}
    environment = os.environ | {"QWEN_PROJECT_DIR": str(project.root)}
    return subprocess.run(command, shell=True, input=json.dumps(payload), env=environment, **options)


def test_a_refusal_by_exit_status_is_passed_on(project):
    project.manifest("codebuddy", "builtins: [guards]")
    project.sync()
    call = {"hook_event_name": "PreToolUse", "tool_name": "Bash"}
    assert run(project, "codebuddy", call | {"tool_input": {"command": "cat .env"}}).returncode == 2
    assert run(project, "codebuddy", call | {"tool_input": {"command": "ls"}}).returncode == 0


@pytest.mark.parametrize("target", FILES)
def test_a_users_hook_runs_though_it_needs_no_translation(project, target):
    project.manifest(target)
    project.spec("hooks/h.yaml", "on: session-end\ncommand: echo hello> ran.txt\n")
    project.sync()
    assert run(project, target, {"hook_event_name": "SessionEnd"}).returncode == 0
    assert project.read("ran.txt").strip() == "hello"


@pytest.mark.skipif(not NODE or sys.platform == "win32", reason="it needs Node, and a program that a link can name")
def test_a_plugin_without_sh_looks_in_the_folder_of_pipx(project, home):
    project.manifest("opencode", "builtins: [guards]")
    project.sync()
    (home / ".local/bin").mkdir(parents=True)
    (home / ".local/bin/agnostic-ai").symlink_to(BIN / "agnostic-ai")
    project.write("plugin.mjs", project.read(".opencode/plugins/agnostic-ai.js"))
    script = """
        const hooks = await (await import("./plugin.mjs")).AgnosticAi({ directory: process.cwd() });
        await hooks["tool.execute.before"]({ tool: "bash" }, { args: { command: "cat .env" } });
    """
    options = {"cwd": project.root, "env": os.environ | {"PATH": str(home.root)}, "capture_output": True, "text": True}
    assert "agnostic-ai guard" in subprocess.run([NODE, "--input-type=module", "-e", script], **options).stderr


def test_doctor_on_windows_names_the_hooks_that_have_no_shell(project, monkeypatch):
    project.manifest("claude, gemini, goose, grok, factory")
    project.spec("hooks/h.yaml", "on: stop\ncommand: python tools/check.py\n")
    project.sync()
    monkeypatch.setattr(hook_checks, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("PATH", str(BIN))
    findings = project.run("doctor", "--json", status=1).json["findings"]
    assert {finding["remedy"]: finding["targets"] for finding in findings if finding["check"] == "path"} == {
        "run this harness under WSL": ["grok"],
        "add the `bin` folder of Git for Windows to PATH": ["goose"],
        "install Git for Windows": ["claude"],
    }
