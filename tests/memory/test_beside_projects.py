"""The builtins in a folder that is no project, in both the home and a project, and after a branch is deleted."""

import pytest
from support import Project, hook_commands

BUILTINS = "builtins: [memory, handoff, handoff-hook, archive]"


@pytest.fixture
def folder(home, tmp_path):
    """A folder with no manifest and no repository, under a global set-up."""
    home.spec("agnostic-ai.yaml", f"targets: [claude]\n{BUILTINS}\n")
    made = Project(tmp_path / "downloads")
    made.sync("--global")
    return made


@pytest.mark.parametrize("later", ["nothing", "git", "fact"])
def test_hooks_leave_no_file_in_a_plain_folder_and_lose_none(folder, home, later):
    for event, hooks in home.data(".claude/settings.json")["hooks"].items():
        for command in hook_commands(hooks):
            assert folder.shell(command, {"session_id": "s1", "hook_event_name": event}).err == ""
    assert list(folder.root.iterdir()) == []
    if later == "git":
        folder.commit()
    elif later == "fact":
        folder.run("memory", "add", "Invoices are here")
    # The session was on no branch, so a new repository's `main` does not resume it.
    assert ("claude" in folder.run("handoff", "resume").out) == (later != "git")
    assert folder.has(".agnostic-ai/local/HANDOFF.auto.md") == (later != "nothing")


def test_doctor_outside_a_project_shows_the_global_set_up(folder):
    result = folder.run("doctor", status=None)
    assert "~/.claude/CLAUDE.md" in result.out
    assert "global set-up" in result.err
    assert folder.tree() == {}


def test_doctor_gives_the_cost_of_a_builtin_that_is_on_twice_where_no_hook_prevents_it(home, project):
    home.spec("agnostic-ai.yaml", f"targets: [claude, zed]\n{BUILTINS}\n")
    project.manifest("claude, zed", BUILTINS)
    project.sync("--global")
    project.sync()
    findings = project.run("doctor", "--json", status=None).json["findings"]
    [finding] = [each for each in findings if "twice" in each["message"]]
    assert (finding["level"], finding["tokens"] > 0) == ("note", True)
    assert finding["targets"] == ["zed"]
    assert "`builtins`" in finding["remedy"]


def test_a_deleted_branch_is_folded_away_and_keeps_its_handoff(project):
    project.commit()
    for branch in ("gone", "pushed", "kept"):
        project.git("switch", "-qc", branch)
        project.run("handoff", "write", stdin=f"## Goal\nGoal of {branch}\n")
    project.git("update-ref", "refs/remotes/origin/pushed", "HEAD")
    project.git("switch", "-q", "main")
    project.git("branch", "-D", "gone", "pushed")
    rows = project.run("handoff", "board", "--json").json["branches"]
    assert [row["branch"] for row in rows] == ["kept", "pushed"]
    assert "deleted: gone" in project.run("handoff", "board").err
    assert "Goal of gone" in project.run("handoff", "resume", "gone").out
