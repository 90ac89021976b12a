"""The same verdicts in projects whose git folder is not `.git` at their root."""

import pytest
from guard_support import SECRET, assert_all
from support import Project
from systems import needs_sh


def in_linked_worktree(project):
    project.git("worktree", "add", "-q", "../linked", "-b", "linked")
    return Project(project.root.parent / "linked"), project / ".git"


def in_subfolder(project):
    package = Project(project / "packages/shop")
    package.manifest("claude", "builtins: [guards]")
    project.commit()
    return package, project / ".git"


def in_submodule(project):
    project.git("clone", "-q", ".", "../library")
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", "../library", "library")
    return Project(project / "library"), project / ".git/modules/library"


@pytest.fixture(params=[in_linked_worktree, in_subfolder, pytest.param(in_submodule, marks=needs_sh)])
def layout(request, project, repository):
    inner, git_folder = request.param(project)
    return inner, git_folder.as_posix()


def test_the_address_of_a_remote_may_hold_a_token(layout):
    project, git_folder = layout
    shown = ["git remote -v", "git remote get-url fork", "git config -l", f"cat '{git_folder}/config'"]
    project.git("remote", "add", "fork", "https://example.com/shop.git")
    assert_all(project, None, shown)
    project.git("remote", "set-url", "fork", f"https://ada:{SECRET}@example.com/shop.git")
    assert_all(project, "secret?", shown)


def test_an_ignored_folder_of_worktrees_holds_their_work(layout):
    project, _ = layout
    project.git("worktree", "add", "-q", (project / ".worktrees/inner").as_posix(), "-b", "inner")
    assert_all(project, None, ["rm -rf .worktrees"])
    project.write(".worktrees/inner/src/app.py", "work")
    assert_all(project, "delete?", ["rm -rf .worktrees"])


def test_the_commit_hooks_stay(layout):
    project, git_folder = layout
    project.write(f"{git_folder}/hooks/pre-commit", "#!/bin/sh\n")
    removals = [f"rm '{git_folder}/hooks/pre-commit'", 'rm "$(git rev-parse --git-common-dir)/hooks/pre-commit"']
    assert_all(project, "commit-hooks?", removals)
    assert_all(project, None, [f"rm -f '{git_folder}/hooks/pre-push.sample'"])


def test_the_history_stays(layout):
    project, git_folder = layout
    assert_all(project, "delete", [f"rm -rf '{git_folder}'", f"rm -rf '{git_folder}/objects'"])
    assert_all(project, "delete", [f"rm -f '{git_folder}/packed-refs'"])
    assert_all(project, None, [f"rm -f '{git_folder}/index.lock'", 'rm -f "$(git rev-parse --git-dir)/index.lock"'])


@pytest.mark.usefixtures("repository")
def test_the_main_checkout_holds_the_history_of_its_worktrees(project):
    linked, _ = in_linked_worktree(project)
    assert_all(linked, "delete", [f"rm -rf '{project.root.as_posix()}'"])
