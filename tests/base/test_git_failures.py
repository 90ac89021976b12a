"""Git that is absent or fails stops a command, and a repository's own config runs nothing."""

import os
from unittest.mock import patch

import pytest
from support import BIN, Project
from systems import needs_sh

from agnostic_ai.base.git import Git, GitError

BREAKAGES = {"absent": {"PATH": str(BIN)}, "refusing": {"GIT_TEST_ASSUME_DIFFERENT_OWNER": "1"}}


@pytest.fixture(params=BREAKAGES)
def broken_git(request):
    return patch.dict(os.environ, BREAKAGES[request.param])


def test_personal_text_never_reaches_a_tracked_file(project, broken_git):
    project.spec("AGNOSTIC_AI.md", "Team text.\n")
    project.sync()
    project.commit()
    project.manifest(more="gitignore: {enabled: true}")
    project.spec("local/AGNOSTIC_AI.md", "PERSONALWORD\n")
    before = project.tree()
    with broken_git:
        assert "git" in project.sync(status=2).err
        project.check(status=2)
    assert project.tree() == before


def test_outside_a_repository_git_is_not_needed(project):
    project.spec("AGNOSTIC_AI.md", "Team text.\n")
    (project / ".git").mkdir()
    with patch.dict(os.environ, BREAKAGES["absent"]):
        project.sync()
        project.check()
        project.run("clean")
    assert not project.outputs()


def test_a_guard_still_refuses(project, broken_git):
    project.manifest(more="builtins: [guards]")
    project.write("a.py", "")
    project.commit()
    payload = {"tool_name": "Bash", "tool_input": {"command": "git checkout a.py; cat .env"}}
    with broken_git:
        assert "deny" in project.run("hook", "guard", "--target", "claude", stdin=payload).out


def test_every_question_fails_loudly(project, broken_git):
    project.commit()
    git = Git(project.root)
    with broken_git:
        for ask in (
            lambda: git.tracked,
            lambda: git.ignored(["a"]),
            lambda: git.run("log"),
            lambda: git.committed("a"),
        ):
            with pytest.raises(GitError):
                ask()


def test_a_repository_with_no_commit_has_empty_answers(project):
    project.git("init", "-q")
    git = Git(project.root)
    assert (git.run("log"), git.committed(["a"]), git.ignored(["a"])) == (b"", {}, frozenset())


@needs_sh
def test_the_repositorys_own_config_runs_nothing(project, tmp_path):
    project.write(".gitattributes", "*.txt filter=a=b diff=x\n")
    project.write("a.txt", "one\n")
    project.commit()
    program = f"touch {tmp_path}/ran; cat"
    for key in ("core.fsmonitor", "filter.a=b.clean", "filter.a=b.smudge", "diff.x.textconv", "diff.external"):
        project.git("config", key, program)
    project.git("config", "filter.a=b.required", "true")
    project.write(".git/hooks/post-index-change", f"#!/bin/sh\ntouch {tmp_path}/ran\n", 0o755)
    project.write("a.txt", "two\n")
    git = Git(project.root)
    assert b"a.txt" in git.run("status", "--porcelain")
    assert b"+two" in git.run("diff")
    git.run("update-index", "--force-remove", "a.txt")
    project.sync()
    assert not (tmp_path / "ran").exists()


@needs_sh
def test_submodules_and_links_are_judged_where_they_lie(project, tmp_path):
    library = Project(tmp_path / "library")
    library.write(".gitignore", "secret\n")
    library.commit()
    project.write(".gitignore", "real/secret\n")
    project.write("real/kept", "")
    (project / "link").symlink_to("real")
    project.commit()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.root), "lib")
    git = Git(project.root)
    assert "lib/.gitignore" in git.tracked
    assert git.ignored(["lib/secret", "lib/other", "link/secret", "link/kept"]) == {"lib/secret", "link/secret"}
