"""What the first release stored opens whole.

`data/format-1.json` holds every file of a project and a home that commit 4e6c90e wrote. It must never be made again.
"""

import json

import pytest
from support import REPO, Project, hook_commands

STORED = json.loads((REPO / "tests/data/format-1.json").read_text("utf-8"))
REMEMBERED = ("/memory/", "/vault/", "/log/", "/handoffs/", "/inbox/", "/archive/", "/BOARD.md", "agnostic.packs.lock")


@pytest.fixture
def old(tmp_path, home):
    project = Project(tmp_path / "old project")
    for folder, files in ((project, STORED["project"]), (home, STORED["home"])):
        for name, text in files.items():
            folder.write(name, text.encode())
    project.git("init", "-q", "-b", "main")
    project.commit()
    return project


def remembered(project):
    return {name: data for name, data in project.tree().items() if any(part in name for part in REMEMBERED)}


@pytest.mark.parametrize("word", ["otter", "walrus", "badger", "pelican", "heron", "marmot", "cents"])
def test_search_finds_each_kind_of_memory(old, word):
    assert word in old.run("memory", "search", word).out


def test_the_queue_board_handoff_and_archive_open(old):
    assert "lynx" in old.run("memory", "review", "--list").out
    assert "marmot" in old.run("handoff", "board").out
    assert "Test the totals" in old.run("handoff", "resume").out
    assert "whole cents" in old.run("archive", "show", "demo").out


@pytest.mark.parametrize("is_clone", [False, True])
def test_one_sync_brings_the_outputs_up_to_date_and_changes_no_memory(old, is_clone):
    project = old.clone() if is_clone else old
    before = remembered(project)
    project.sync()
    project.check()
    assert remembered(project) == before
    assert "My own line." in project.read("AGENTS.md")
    assert project.holding("zebras")
    commands = list(hook_commands(project.data(".claude/settings.json")))
    assert len([command for command in commands if "hook guard" in command]) == 1


def test_clean_gives_back_what_the_release_replaced(old):
    old.run("clean")
    # The stored files have `/project` in place of their first folder, so the setting that names it counts as edited.
    left = old.outputs().keys() - {".claude/settings.local.json"}
    assert left == {"AGENTS.md", "agnostic.packs.lock", "team/rules/zebra.md"}
    assert old.read("AGENTS.md") == "My own line.\n"


def test_the_installed_hooks_answer_before_any_sync(old):
    commands = list(hook_commands(old.data(".claude/settings.json")))
    memory, guard = (next(command for command in commands if f"hook {name}" in command) for name in ("memory", "guard"))
    assert "badger" in old.shell(memory, stdin="{}").out
    call = {"tool_name": "Bash", "tool_input": {"command": "rm -rf ~"}, "cwd": str(old.root)}
    refusal = old.shell(guard, stdin=json.dumps(call))
    assert refusal.status == 2 or "deny" in refusal.out


@pytest.mark.parametrize("is_clone", [False, True])
def test_a_hand_edit_that_was_committed_before_the_upgrade_stops_sync(old, is_clone):
    old.write("AGENTS.md", old.read("AGENTS.md").replace("zebras", "okapis"))
    old.commit()
    project = old.clone() if is_clone else old
    assert project.drift()["AGENTS.md"] == "edited"
    assert "okapis" in project.sync(status=1).out
