"""Settings that do not load stop a command, and leave a hook with the last good ones."""

import os
from unittest.mock import patch

import pytest
from support import BIN

BLOCKING = "builtins: [guards]\nguards: {block: {commands: [make deploy]}}\n"
DEPLOY = {"session_id": "s", "tool_name": "Bash", "tool_input": {"command": "make deploy"}}
PATCH = {"tool_name": "apply_patch", "tool_input": {"command": "*** Update File: db/a.sql\n"}}
CACHE = ".agnostic-ai/local/state/hook-settings.json"


def guard(project):
    return project.run("hook", "guard", "--target", "claude", stdin=DEPLOY)


def test_a_guard_keeps_its_rules_and_tells_once(project):
    project.manifest(more=BLOCKING)
    project.sync()
    good = project.read(CACHE)
    project.manifest(more=BLOCKING + "oops: [")
    first, second = guard(project), guard(project)
    assert "deny" in first.out and "agnostic-ai.yaml:" in first.json["systemMessage"]
    assert "deny" in second.out and "systemMessage" not in second.json
    assert project.read(CACHE) == good
    project.manifest(more="builtins: [guards]")
    assert guard(project).text == ""


@pytest.mark.parametrize("broken", ["rules/a.md", "settings/other.yaml"])
def test_a_broken_spec_leaves_paths_protected(project, broken):
    project.spec("settings/s.yaml", "protected: {paths: [db/**]}\n")
    project.sync()
    project.spec(broken, "---\nglob: [\n---\nText.\n")
    project.manifest(more="# touched")
    assert "deny" in project.run("hook", "protect", "--target", "codex", stdin=PATCH).out
    (project / ".agnostic-ai" / broken).unlink()
    assert "deny" in project.run("hook", "protect", "--target", "codex", stdin=PATCH).out


@pytest.mark.parametrize("command", [["memory", "list"], ["memory", "add", "B", "--personal"], ["handoff", "board"]])
def test_a_command_stops_on_a_broken_manifest(project, home, command):
    project.manifest(more="memory: {personal: repo}")
    project.run("memory", "add", "A fact", "--personal")
    project.manifest(more="memory: {personal: repo")
    before = project.tree(), home.tree()
    assert "agnostic-ai.yaml:" in project.run(*command, status=2).err
    assert (project.tree(), home.tree()) == before


def test_no_session_is_recorded_while_the_store_is_unknown(project):
    project.manifest(more="memory: {personal: repo")
    reply = project.run("hook", "heartbeat", "--target", "claude", stdin={"session_id": "s", "prompt": "PROMPT"})
    assert "do not load" in reply.json["systemMessage"]
    assert not any(b"PROMPT" in data for data, _ in project.tree().values())


@pytest.mark.parametrize("variables", [{"PATH": str(BIN)}, {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}])
def test_the_main_stories_with_git_broken(project, variables):
    project.manifest(more="builtins: [memory, workflow, handoff, handoff-hook]")
    project.run("memory", "add", "Use pnpm")
    project.commit()
    project.write("agnostic-ai.local.yaml", "workflow: {gate: {check: echo >ran}}\n")
    edit = {"session_id": "s", "tool_name": "Write", "tool_input": {"file_path": "a.py"}}
    with patch.dict(os.environ, variables):
        assert "git" in project.run("hook", "workflow", "--target", "claude", stdin=edit).json["systemMessage"]
        assert "Use pnpm" in project.run("hook", "memory", "--target", "codex").out
        project.run("hook", "brief", "--target", "codex")
        before = project.tree()
        for command in (["sync"], ["import", "all"], ["clean"], ["trust"], ["gate", "pass"], ["memory", "list"]):
            assert "git" in project.run(*command, status=2).err
        assert project.tree() == before
    assert not project.has("ran")
    project.run("hook", "workflow", "--target", "claude", stdin=edit)
    assert project.has("ran")


@pytest.mark.parametrize("streams", [">/dev/full", ">&-", "2>&-", ">/dev/full 2>/dev/full", ">&- 2>&- <&-"])
@pytest.mark.parametrize("hook", ["memory", "nope"])
def test_a_hook_exits_zero_whatever_happens_to_its_streams(project, hook, streams):
    if "full" in streams and not os.path.exists("/dev/full"):
        pytest.skip("this system has no /dev/full")
    project.run("memory", "add", "A fact")
    assert project.shell(f"agnostic-ai hook {hook} --target codex {streams}").status == 0
