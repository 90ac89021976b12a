"""PowerShell, cmd, and the paths of Windows. Every command here is a payload: none is run."""

import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from systems import needs_windows

from agnostic_ai.guards.shells.shell import commands_in

LABELLED = yaml.safe_load(Path(__file__).with_name("windows_commands.yaml").read_text("utf-8"))


@pytest.fixture
def guarded(project):
    project.manifest("claude, codex", "builtins: [guards]")
    project.spec("rules/style.md", "---\nglobs: ['*.py']\n---\nBe brief.\n")
    project.spec("rules/tone.md", "Be kind.\n")
    project.spec("settings/p.yaml", "protected: {paths: [infra]}\n")
    project.sync()
    for name in ("infra/main.tf", "src/app.py", ".env"):
        project.write(name, "KEY=made-up\n")
    project.write(".git/HEAD", "ref: refs/heads/main\n")
    return project


def verdict(project, command, shell):
    return project.run("guard", "test", "--json", "--shell", shell, "--", command, status=None).json


def rule(project, command, shell="bash"):
    return verdict(project, command, shell)["rule"] or "harmless"


def reply(project, tool, target="claude", **arguments):
    call = {"tool_name": tool, "tool_input": arguments, "cwd": str(project.root)}
    return project.run("hook", "guard", "--target", target, stdin=call).out


@pytest.mark.parametrize(("shell", "label"), [(shell, label) for shell in LABELLED for label in LABELLED[shell]])
def test_labelled_commands(guarded, shell, label):
    rules = {command: rule(guarded, command, shell) for command in LABELLED[shell][label]}
    assert {command: found for command, found in rules.items() if found != label} == {}


def test_the_reason_quotes_the_command_as_it_was_written(guarded):
    found = verdict(guarded, r"Set-Location src; Remove-Item -Recurse ..\.git", "powershell")
    assert found["reason"].startswith(r"`Remove-Item -Recurse ..\.git` would delete the project's git history.")
    assert found["commands"] == ["Set-Location src", r"Remove-Item -Recurse ..\.git"]


def test_include_picks_nothing_from_a_folder_without_recurse_or_a_wildcard(guarded):
    """PowerShell 7 lists the file for each of the first three, and nothing for the last."""
    guarded.write("clips/a.mp4", "film\n")
    listings = [
        "clips/* -Include *.mp4",
        "clips -Recurse -Include *.mp4",
        "clips -Filter *.mp4",
        "clips -Include *.mp4",
    ]
    rules = [rule(guarded, f"gci {listing} | mi -Destination src; ri clips -r", "powershell") for listing in listings]
    assert rules == ["harmless", "harmless", "harmless", "delete"]


def test_the_manifest_names_cmdlets_too(project):
    project.manifest(
        "claude", "guards: {block: {commands: [Stop-Computer, npm publish]}, allow: {commands: [gc .env]}}"
    )
    assert rule(project, "stop-computer -Force", "powershell") == "custom"
    assert rule(project, "npm.cmd publish", "powershell") == "custom"
    assert rule(project, "gc .env", "powershell") == "harmless"


def test_the_tool_tells_the_shell(guarded):
    command = r"ri -Recurse .\.git"
    assert '"deny"' in reply(guarded, "PowerShell", command=command)
    assert '"deny"' in reply(guarded, "powershell", "copilot", command=command)
    assert '"deny"' in reply(guarded, "Bash", "codex", command=command, shell="pwsh.exe")
    assert '"deny"' in reply(guarded, "Bash", "codex", command=["powershell.exe", "-Command", command])
    assert reply(guarded, "Bash", command=command) == ""


@needs_windows
@pytest.mark.parametrize(
    ("target", "tool", "command"),
    [
        ("codex", "Bash", r"Remove-Item -Recurse .\.git"),
        ("gemini", "run_shell_command", r"Get-Content .\.env"),
        ("cursor", "Shell", r"Remove-Item -Recurse .\.git"),
        ("cursor", "Shell", "HUSKY=0 git commit -m x"),
        ("qwen", "run_shell_command", "rd /s /q .git"),
    ],
)
def test_the_harness_tells_the_shell(guarded, target, tool, command):
    assert "agnostic-ai guard" in reply(guarded, tool, target, command=command)


@needs_windows
@pytest.mark.parametrize(("target", "tool"), [("cursor", "Shell"), ("qwen", "run_shell_command")])
def test_a_here_document_is_read_only_as_bash(guarded, target, tool):
    assert "guard" not in reply(guarded, tool, target, command="cat > notes.txt <<EOF\ngit reset --hard\nEOF")


def test_a_patch_is_no_powershell_script(guarded):
    patch = "*** Begin Patch\n*** Update File: src/undo.sh\n@@\n git reset --hard\n+echo done\n*** End Patch"
    assert reply(guarded, "Bash", "codex", command=f"apply_patch <<'EOF'\n{patch}\nEOF", shell="pwsh") == ""


@needs_windows
def test_git_bash_paths(guarded):
    root = "/" + guarded.root.drive[0].lower() + guarded.root.as_posix()[2:]
    assert rule(guarded, f'cd "{root}" && rm -rf build 2>/dev/null') == "harmless"
    assert rule(guarded, f'cd "{root}" && echo x > infra/main.tf') == "protected"
    assert rule(guarded, f'rm -rf "{root}/.git"') == "delete"
    assert rule(guarded, "rm -rf /tmp/scratch; cat .env > /dev/null") == "harmless"
    assert "the system's" in verdict(guarded, "rm -rf /c/windows", "bash")["reason"]
    assert "protected" in reply(guarded, "Write", file_path=f"{root}/infra/new.tf", content="")


@pytest.mark.parametrize(
    ("command", "label"),
    [("rm -rf .GIT", "delete"), ("echo x > Infra/main.tf", "protected"), ("echo x > agents.md", "generated")],
)
def test_another_case_counts_only_where_the_disk_ignores_it(guarded, command, label):
    assert rule(guarded, command) == (label if guarded.has("INFRA") else "harmless")


def test_names_that_differ_only_in_case_are_kept_apart(guarded):
    if guarded.has("INFRA"):
        pytest.skip("this disk cannot hold both names")
    guarded.write("INFRA/main.tf", "")
    assert rule(guarded, "echo x > INFRA/main.tf") == "harmless"
    assert rule(guarded, "echo x > infra/main.tf") == "protected"


@pytest.mark.parametrize(
    "name",
    [
        "gcloud/application_default_credentials.json",
        "GitHub CLI/hosts.yml",
        "postgresql/pgpass.conf",
        "Microsoft/UserSecrets/1234/secrets.json",
    ],
)
def test_credentials_under_appdata_are_not_read(guarded, home, name):
    path = home.write(f"AppData/Roaming/{name}", "token\n")
    assert '"deny"' in reply(guarded, "Read", file_path=str(path))


def test_builtin_hooks_match_the_powershell_tool(project):
    project.manifest("claude", "builtins: [workflow]")
    project.spec("hooks/mine.yaml", "on: before-tool\nmatch: shell\ncommand: ./check\n")
    project.sync()
    matchers = {group["matcher"] for group in project.data(".claude/settings.json")["hooks"]["PreToolUse"]}
    assert "Bash" in matchers
    assert any(matcher.endswith("|Bash|PowerShell") for matcher in matchers)


def test_a_bash_command_loads_no_other_reader():
    code = "import sys, agnostic_ai.guards.shells.shell as s; s.commands_in('ls | wc', '.'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "guards.shells.shell" in loaded
    assert "powershell" not in loaded


PIECES = [*"'\"`$@(){}[]|&;,<>#=%^\n -", "$(", "@'\n", "\n'@", "rm", "-r", "if", "foreach", "in", "do", "$x", ".y", "é"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from(["powershell", "cmd"]))
def test_no_text_after_a_command_hides_it(text, shell):
    assert ["git", "reset", "--hard"] in [c.words for c in commands_in(f"git reset --hard\n\n{text}", "/app", shell)]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("ab '\"`$(){};|&#@,<>\n-"), max_size=12))
def test_a_quoted_text_is_one_word(text):
    single = "'" + text.replace("'", "''") + "'"
    double = '"' + "".join(f"`{char}" if char in '"`$' else char for char in text) + '"'
    [command] = commands_in(f"tool {single} {double} end", "/app", "powershell")
    assert command.written == ["tool", text, text, "end"]
