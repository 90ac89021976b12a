"""Which harnesses get an imported hook."""

import json
import shutil

import pytest
from importing.test_kept_entries import adopt
from support import hook_commands


def stop_hooks(command):
    return {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}}


@pytest.mark.parametrize(
    "command",
    [
        "tracker hooks claude-code stop",
        "command -v tracker >/dev/null && tracker checkpoint claude --input stdin",
        "tracker claude-hook",
        "tracker --agent=claude",
        "tracker --claude-code",
        "sh -c 'exec tracker claude'",
    ],
)
def test_a_hook_that_names_its_harness_to_its_program_stays_with_it(repo, command):
    repo.manifest("claude, codex")
    repo.write(".claude/settings.json", json.dumps(stop_hooks(command)))
    assert "so no other harness gets it" in repo.run("import", "all").err
    repo.sync()
    assert repo.holding("tracker") == [".claude/settings.json"]


def test_each_harness_keeps_only_its_own_call_of_one_program(repo):
    files = {".claude/settings.json": "tracker claude stop", ".codex/hooks.json": "tracker codex stop"}
    adopt(repo, {name: stop_hooks(command) for name, command in files.items()}, "claude, codex")
    for name, command in files.items():
        assert hook_commands(repo.data(name)) == [command]


@pytest.mark.parametrize(
    "command",
    ["claude -p tracker", "make tracker && claude -p check", "sh .claude/tracker.sh", "npx claude-tracker stop"],
)
def test_a_name_that_is_no_argument_does_not_hold_a_hook_back(repo, command):
    adopt(repo, {".claude/settings.json": stop_hooks(command)}, "claude, codex")
    assert ".codex/hooks.json" in repo.holding("tracker")


def test_a_hook_that_comes_back_from_tracked_outputs_still_reaches_the_harness_that_skips_claudes_copy(repo):
    repo.manifest("claude, cursor")
    repo.spec("hooks/bell.yaml", "on: stop\ncommand: ring-bell\n")
    repo.sync()
    shutil.rmtree(repo / ".agnostic-ai")
    repo.commit()
    repo.run("import", "all")
    repo.sync()
    assert repo.holding("ring-bell") == [".claude/settings.json", ".cursor/hooks.json"]


def test_a_hook_passes_by_a_harness_whose_own_script_it_would_replace(repo):
    repo.manifest("claude, codex, gemini")
    repo.write(".claude/settings.json", json.dumps(stop_hooks("sh .claude/hooks/notify.sh")))
    repo.write(".claude/hooks/notify.sh", "echo done\n")
    repo.write(".codex/hooks/notify.sh", "echo mine\n")
    assert "codex does not get it" in repo.run("import", "all").err
    repo.sync()
    assert repo.read(".codex/hooks/notify.sh") == "echo mine\n"
    assert not repo.has(".codex/hooks.json")
    assert "notify.sh" in repo.read(".gemini/settings.json")
