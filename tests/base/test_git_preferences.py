"""A person's git settings and variables change no result."""

import os

import pytest
from guard_support import assert_all, make_repository

RULE = ".claude/rules/style.md"
PREFERENCES = """\
[color]
ui = always
[status]
showUntrackedFiles = no
[diff]
relative = true
[log]
follow = true
showRoot = false
[grep]
fullName = true
[i18n]
logOutputEncoding = latin1
"""


@pytest.fixture(params=["settings", "GIT_LITERAL_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS"])
def preferences(request, home, monkeypatch):
    if request.param == "settings":
        home.write(".gitconfig", PREFERENCES)
    else:
        monkeypatch.setenv(request.param, "1")


pytestmark = pytest.mark.usefixtures("preferences")


def test_a_clone_tells_a_changed_source_from_a_committed_edit(project):
    project.manifest("claude")
    project.spec("rules/style.md", "Use tabs.\n")
    project.sync()
    project.commit()
    changed = project.clone()
    changed.spec("rules/style.md", "Use spaces.\n")
    changed.sync()
    assert "Use spaces." in changed.read(RULE)
    project.write(RULE, project.read(RULE).replace("tabs", "dots"))
    project.commit()
    assert project.drift() == {RULE: "edited"}


def test_a_clone_knows_which_fact_is_older(project):
    project.run("memory", "add", "Use pnpm, not npm", "--name", "z")
    project.run("memory", "add", "Use npm, not pnpm", "--name", "a")
    project.commit()
    clone = project.clone()
    os.utime(clone / ".agnostic-ai/memory/a.md", (1, 1))
    clone.run("memory", "consolidate")
    proposals = clone.run("memory", "review", "--json").json["proposals"]
    assert [proposal["name"] for proposal in proposals] == ["z"]


def test_a_handoff_names_untracked_files(project):
    project.commit()
    project.run("handoff", "write", stdin="## Goal\nRound totals\n")
    project.write("notes.txt", "work")
    assert "notes.txt" in project.run("handoff", "resume").out


def test_the_guard_sees_untracked_work(project):
    make_repository(project)
    project.git("worktree", "add", "-q", ".worktrees/inner", "-b", "inner")
    assert_all(project, None, ["rm -rf .worktrees", "git worktree remove --force .worktrees/inner"])
    project.write(".worktrees/inner/new.py", "work")
    assert_all(project, "delete?", ["rm -rf .worktrees"])
    assert_all(project, "discard?", ["git worktree remove --force .worktrees/inner"])


def test_the_guard_lists_files_as_the_agents_git_would(project):
    make_repository(project)
    project.git("config", "diff.relative", "true")
    project.write("src/changed.py", "work")
    assert_all(project, "delete?", ["cd src && git diff --name-only | xargs rm"])
