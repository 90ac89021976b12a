"""Sessions that began, or edited files, in another checkout than the one in which `switch` runs."""

import pytest
from sessions.stopped import codex
from support import Project


@pytest.fixture(autouse=True)
def repository(project):
    project.write(".gitignore", ".claude/worktrees/\n")
    project.write("src/a.py", "old\n")
    project.write("src/same.py", "old\n")
    project.commit()


def worktree(project, place, branch="fix"):
    project.git("worktree", "add", "-q", "-b", branch, place)
    return Project((project / place).resolve())


def states(project):
    return {file["path"]: file["state"] for file in project.run("switch", "--json").json["files"]}


@pytest.mark.parametrize("place", [".claude/worktrees/fix", "not-ignored", "../beside"])
def test_edits_in_another_worktree_have_its_state_and_branch(project, claude, place):
    other = worktree(project, place)
    for name in ("src/a.py", "new/b.py", "by-command.txt"):
        other.write(name, "new\n")
    session = claude().ask("Round the totals in a worktree").edit("src/a.py")
    for name in ("src/a.py", "new/b.py", "src/same.py"):
        session.edit(other / name)
    unchanged = "no uncommitted change"
    assert list(states(project).values()) == [unchanged, "modified", "new, untracked", unchanged]
    text = project.run("switch", "--print").out
    assert "Git is now on main" in text
    assert f"{other.root.name} is another checkout, on fix at " in text
    assert f"{other.root.name}/by-command.txt (new, untracked)" in text
    assert "Left out" not in text


def test_a_relative_path_into_another_worktree_is_spelt_in_full(project, claude):
    other = worktree(project, "../beside")
    other.write("src/a.py", "new\n")
    claude(cwd="src").ask("Round the totals").call("Edit", file_path="../../beside/src/a.py").result("Updated.")
    assert states(project) == {str(other / "src/a.py"): "modified"}


def test_edits_in_the_main_checkout_are_seen_from_a_linked_one(project, claude):
    other = worktree(project, "../beside")
    project.write("src/a.py", "new\n")
    claude(cwd=other.root).ask("Round the totals").edit(project / "src/a.py")
    assert list(states(other).values()) == ["modified"]


def test_an_edit_in_a_submodule_has_its_state_there(project, claude):
    inner = Project(project / "library")
    inner.write("lib.py", "old\n")
    inner.commit()
    project.commit()
    inner.write("lib.py", "new\n")
    claude().ask("Mend the library").edit("library/lib.py")
    assert states(project) == {"library/lib.py": "modified"}


def test_an_unrelated_repository_is_not_looked_into(project, claude):
    stranger = Project(project.root.parent / "stranger")
    stranger.commit()
    stranger.write("a.py", "new\n")
    stranger.write("PRIVATE_NAME", "new\n")
    claude().ask("Round the totals").edit(stranger / "a.py").edit("no\0system/allows.py")
    assert states(project)[str(stranger / "a.py")] == "outside the worktree"
    assert "PRIVATE_NAME" not in project.run("switch", "--print").out


def test_a_checkout_that_git_was_not_asked_about_is_not_called_unchanged(project, claude):
    session = claude().ask("Try the change in five ways")
    for number in range(5):
        session.edit(worktree(project, f"try{number}", f"try{number}").write("src/a.py", "new\n"))
    (project / "try4/.git").unlink()
    project.write("try4/.git", "gitdir: ../nowhere\n")
    unknown = "in another checkout"
    assert list(states(project).values()) == [unknown, unknown, "modified", "modified", unknown]
    assert "try4 has an unknown git state" in project.run("switch", "--print").out


@pytest.mark.parametrize("place", [".claude/worktrees/fix", "../beside"])
def test_with_no_session_here_the_error_names_the_worktree_that_has_one(project, claude, place):
    other = worktree(project, place)
    claude("there", cwd=place).ask("Round the totals").reply("Done.")
    error = project.run("switch", "--print", status=2).err
    assert "claude session there" in error and str(other.root) in error
    assert other.run("switch", "--json").json["session"] == "there"
    assert "claude session there" not in project.run("switch", "--print", "--from", "codex", status=2).err


def test_later_unfinished_work_in_another_worktree_is_named_but_not_taken(project, home, claude):
    other = worktree(project, "../beside")
    worktree(project, "../done", "done")
    claude("here", age=900).ask("An older task").reply("Done.")
    claude("there", age=600, cwd=other.root).ask("Round the totals").edit("src/a.py")
    claude("finished", age=300, cwd="../done").ask("Explain the licence").reply("It is MIT.")
    codex(home, f"{project.root}-other", "stranger", ("user", "Another project's task"))
    result = project.run("switch", "--json")
    assert result.json["session"] == "here"
    [warning] = result.json["warnings"]
    assert "claude session there" in warning and str(other.root) in warning and warning in result.err
    assert project.run("switch", "--json", "--session", "here").json["warnings"] == []
    claude("latest").ask("The newest task")
    assert project.run("switch", "--json").json["warnings"] == []


@pytest.mark.parametrize("place", [".claude/worktrees/fix", "../beside"])
def test_a_session_that_entered_a_worktree_is_taken_there(project, claude, place):
    other = worktree(project, place)
    session = claude("moved").ask("Round the totals").edit(other.write("src/a.py", "new\n"))
    session.path.replace(claude("moved", cwd=place).path)
    assert states(other) == {"src/a.py": "modified"}
    assert other.root.name in project.run("switch", "--print", status=None).text


def test_another_project_whose_sessions_share_a_folder_has_not_moved_here(project, claude):
    twin = Project(project.root.parent / "my-app")
    twin.commit()
    assert claude("twin", cwd=twin.root).ask("Another project's task").path.parent == claude("empty").path.parent
    assert "no session with any work" in project.run("switch", "--print", status=2).err
