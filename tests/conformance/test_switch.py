"""A real harness is stopped in the middle of a task, and the first request of another holds that task, once."""

import json

import pytest
from conformance import half_done
from conformance.tools import TOOLS
from support import Project

EIGHT = ["claude", "codex", "copilot", "gemini", "opencode", "factory", "qwen", "pi"]


@pytest.fixture(autouse=True)
def synced(project, home):
    project.manifest(", ".join(EIGHT), "builtins: [handoff, handoff-hook, archive]")
    project.spec("AGNOSTIC_AI.md", "RULES_MARK\n")
    project.sync()
    project.commit()
    home.write(".qwen/settings.json", json.dumps({"tools": {"todoWrite": {"enabled": True}}}))


def stop(harness, project, name, how):
    calls = [*half_done.calls(name, project), (how, {})]
    flags, env = half_done.FLAGS.get(name, ()), half_done.ENVIRONMENT.get(name)
    harness(name, calls, prompt=half_done.REQUEST, flags=flags, env=env)


def check(project, stopped, request):
    marks = [mark for mark in [*half_done.MARKS, "RULES_MARK"] if (stopped, mark) != ("pi", "PLAN_MARK")]
    # Some harnesses list the folder themselves, and so name the edited file too.
    counts = {mark: request.count(f"edited: {mark}" if mark == half_done.FILE else mark) for mark in marks}
    assert counts == dict.fromkeys(marks, 1)
    hits = project.run("memory", "search", "ERROR_MARK", "--in", "archive", "--json").json["hits"]
    assert [hit["target"] for hit in hits if "ERROR_MARK" in hit["text"]] == [stopped]


@pytest.mark.parametrize(("stopped", "started"), list(zip(EIGHT, EIGHT[1:] + EIGHT[:1], strict=True)))
def test_after_a_429_the_hook_brings_the_work(project, harness, stopped, started):
    stop(harness, project, stopped, "RATE_LIMIT")
    check(project, stopped, harness(started, prompt="continue").first)


@pytest.mark.parametrize(("stopped", "started"), list(zip(EIGHT, EIGHT[3:] + EIGHT[:3], strict=True)))
def test_after_a_kill_switch_brings_the_work(project, harness, stopped, started):
    stop(harness, project, stopped, "KILL")
    flags = ["-p"] if started == "qwen" else []  # The probe gives Qwen its prompt with no flag.
    check(project, stopped, harness(started, probe_flags=["--switch"], flags=flags).first)
    again = project.run("switch", "--json", "--from", started).json
    assert again["request"].strip('"') == half_done.REQUEST


@pytest.mark.parametrize("name", [*EIGHT, "hermes"])
def test_calls_that_were_stopped_are_not_shown_as_done(project, home, harness, name):
    project.manifest(name, "builtins: [guards]")
    project.spec("settings/kept.yaml", f"protected:\n  paths: [{half_done.FILE}]\n  decision: deny\n")
    project.spec("settings/denied.yaml", "permissions:\n  deny: ['Bash(mkdir -p:*)']\n")
    project.sync()
    if name == "hermes":  # Hermes reads hooks and permissions from the home alone.
        home.write(".agnostic-ai/agnostic-ai.yaml", "targets: [hermes]\nbuiltins: [guards]\n")
        home.spec("settings/denied.yaml", project.read(".agnostic-ai/settings/denied.yaml"))
        project.sync("--global")
    shell = TOOLS[name].shell
    edit = next(call for call in half_done.calls(name, project) if half_done.FILE in json.dumps(call))
    calls = [shell(half_done.FAILS), edit, shell("git push --force origin main"), shell("mkdir -p made")]
    harness(name, calls, prompt=half_done.REQUEST, flags=TOOLS[name].flags)
    text = project.run("switch", "--print").out
    assert "- denied: `git push --force origin main`" in text
    assert ("- denied: `mkdir -p made`" in text) != project.has("made")
    assert "ERROR_MARK" in text.partition("## Last failure")[2]
    assert f"edited: {half_done.FILE}" not in text


@pytest.mark.parametrize(
    ("name", "arguments", "outcome"),
    [
        ("claude", {"run_in_background": True}, "exit 3"),
        ("claude", {"timeout": 1000}, "exit 3"),
        ("codex", {"yield_time_ms": 500}, "exit 3"),
        ("copilot", {"mode": "async"}, "exit 3"),
        ("factory", {"fireAndForget": True}, "sent to the background"),
        ("factory", {"timeout": 1}, "timed out"),
        ("gemini", {"is_background": True}, "sent to the background"),
        ("hermes", {"background": True}, "sent to the background"),
        ("hermes", {"timeout": 1}, "timed out"),
        ("qwen", {"is_background": True}, "exit 3"),
    ],
)
def test_a_command_that_outlasts_its_call_is_not_shown_as_passed(project, harness, name, arguments, outcome):
    slow, shell = "true; sleep 3; exit 3", TOOLS[name].shell
    tool, usual = shell(slow)
    calls = [(tool, usual | arguments), shell("true; sleep 5"), shell("true")]
    harness(name, calls, prompt=half_done.REQUEST, flags=TOOLS[name].flags)
    commands = project.run("switch", "--json").json["commands"]
    assert [command["outcome"] for command in commands if command["command"] == slow] == [outcome]


@pytest.mark.parametrize(
    ("name", "variable"),
    [
        ("factory", "FACTORY_HOME_OVERRIDE"),
        ("opencode", "OPENCODE_DB"),
        ("pi", "PI_CODING_AGENT_SESSION_DIR"),
        ("qwen", "QWEN_RUNTIME_DIR"),
    ],
)
def test_a_transcript_that_a_variable_moves_is_found(project, home, harness, monkeypatch, name, variable):
    moved = str(home / "moved")
    if name == "factory":  # The probe puts the mock model's settings in the usual folder.
        home.write("moved/.factory/kept", "")
        (home / "moved/.factory/settings.json").symlink_to(home / ".factory/settings.json")
    harness(name, prompt=half_done.REQUEST, env={variable: moved})
    project.run("switch", "--print", status=2)
    monkeypatch.setenv(variable, moved)
    assert "GOAL_MARK" in project.run("switch", "--print").out


def test_the_work_of_hermes_is_read(project, harness):
    stop(harness, project, "hermes", "KILL")
    check(project, "hermes", harness("claude", probe_flags=["--switch"]).first)


@pytest.mark.parametrize("how", ["at the start", "in mid-session"])
@pytest.mark.parametrize("place", [".claude/worktrees/fix", "../beside"])
def test_work_in_a_worktree_that_claude_made_is_found(project, home, harness, place, how):
    folder = (project / place).resolve()
    if place == "../beside":
        hook = {"type": "command", "command": f"git worktree add -q '{folder}' && echo '{folder}'"}
        home.write(".claude/settings.json", json.dumps({"hooks": {"WorktreeCreate": [{"hooks": [hook]}]}}))
    calls = [("Write", {"file_path": str(folder / "new.py"), "content": "x"}), ("RATE_LIMIT", {})]
    flags = [*half_done.FLAGS.get("claude", ())]
    if how == "at the start":
        flags += ["--worktree", "fix"]
    else:
        calls.insert(0, ("EnterWorktree", {"name": "fix"}))
    harness("claude", calls, prompt=half_done.REQUEST, flags=flags, env=half_done.ENVIRONMENT.get("claude"))
    assert folder.name in project.run("switch", "--print", status=None).text
    taker = Project(folder)
    if (place, how) == ("../beside", "in mid-session"):  # Claude leaves this transcript filed under the main checkout.
        assert str(project.root) in taker.run("switch", "--print", status=2).err
        taker = project
    [file] = taker.run("switch", "--json").json["files"]
    assert (taker / file["path"], file["state"]) == (folder / "new.py", "new, untracked")
