"""What doctor says about hooks that cannot run or block on this machine."""

import os
from unittest.mock import patch

import pytest
from bare_repositories import LINK_COMMAND, bare_worktree_with_hook
from support import BIN, SYSTEM, Project


def test_a_hook_that_needs_the_absent_program_to_block_is_named(project, home):
    project.manifest("claude, gemini")
    project.spec("hooks/h.yaml", "on: before-tool\ncommand: exit 2\n")
    project.sync()
    with patch.dict(os.environ, PATH=SYSTEM["PATH"]):
        [line] = [line for line in project.run("doctor", status=1).out.splitlines() if "able to block" in line]
        assert ("gemini" in line, "claude" in line) == (True, False)
        (home / ".local/bin").mkdir(parents=True)
        (home / ".local/bin/agnostic-ai").symlink_to(BIN / "agnostic-ai")
        assert "able to block" not in project.run("doctor", status=None).out


def worktree_of(project):
    project.commit()
    project.git("worktree", "add", "-q", "../second")
    return Project(project.root.parent / "second")


def test_codex_does_not_run_a_hook_that_only_a_worktree_has(project):
    project.manifest("codex")
    second = worktree_of(project)
    second.spec("hooks/hello.yaml", "on: session-start\ncommand: echo hello\n")
    second.sync()
    assert "main checkout's hooks" in second.run("doctor", status=None).out


@pytest.mark.parametrize(("git_folder", "is_passed_over"), [(".git", True), (".bare", True), ("app.git", False)])
def test_a_bare_repository_gets_the_link_that_codex_needs(project, git_folder, is_passed_over):
    linked = bare_worktree_with_hook(project, git_folder)
    report = linked.run("doctor", status=None).out
    assert ("main checkout's hooks" in report) == is_passed_over
    assert "merge this branch" not in report
    if is_passed_over:
        assert linked.shell(LINK_COMMAND.search(report)[1]).status == 0
        assert "main checkout's hooks" not in linked.run("doctor", status=None).out


def test_a_worktree_has_the_main_checkouts_trust(project, home):
    project.manifest("codex")
    project.spec("hooks/hello.yaml", "on: session-start\ncommand: echo hello\n")
    project.sync()
    second = worktree_of(project)
    second.sync()
    trusted = f"[projects.'{project.root}']\ntrust_level = 'trusted'\n"
    home.write(".codex/config.toml", trusted)
    assert "not trusted yet" in second.run("doctor", status=None).out
    key = f"{project / '.codex/hooks.json'}:session_start:0:0"
    home.write(".codex/config.toml", f"{trusted}[hooks.state.'{key}']\ntrusted_hash = 'x'\n")
    assert "trust" not in second.run("doctor", status=None).out
