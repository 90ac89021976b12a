"""Repositories whose branches are in a reftable, or whose objects are named by SHA-256."""

import os

import pytest
from guard_support import assert_all, make_repository
from machines import everything_sent, two_machines
from support import REPO, Folder

NEW_GIT = REPO / ".cache/git/bin/git"
HASH_PAIRS = pytest.mark.parametrize(("default", "remotes"), [("sha256", "sha1"), ("sha1", "sha256")])

pytestmark = pytest.mark.skipif(not NEW_GIT.exists(), reason="needs a recent git, which `make git` installs")


@pytest.fixture(autouse=True)
def new_git(home, tmp_path, monkeypatch):
    folder = tmp_path / "git-bin"
    folder.mkdir()
    (folder / "git").symlink_to(NEW_GIT)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("GIT_DEFAULT_REF_FORMAT", "reftable")


def test_the_guard_knows_the_branch(project):
    make_repository(project)
    assert project.has(".git/reftable")
    assert_all(project, "force-push", ["git push -f"])
    assert_all(project, "delete", ["rm -rf .git/reftable", "rm .git/reftable/tables.list"])
    project.git("switch", "-qc", "topic")
    assert_all(project, None, ["git push -f", "git reset --hard main"])
    project.write("src/app.py", "work")
    project.commit()
    assert_all(project, "discard", ["git reset --hard main"])


def test_a_handoff_follows_its_branch_to_a_new_name(project):
    project.commit()
    project.git("switch", "-qc", "fix")
    project.run("handoff", "write", stdin="## Goal\nFix rounding\n")
    project.git("branch", "-m", "fix-rounding")
    [handoff] = project.run("handoff", "list", "--json").json["handoffs"]
    assert handoff["sections"]["Goal"] == ["Fix rounding"]
    project.run("handoff", "done")
    assert "Fix rounding" not in project.run("handoff", "board").out


@HASH_PAIRS
def test_a_pack_may_have_another_hash_than_this_machines_default(project, tmp_path, monkeypatch, default, remotes):
    monkeypatch.setenv("GIT_DEFAULT_HASH", remotes)
    pack = Folder(tmp_path / "house")
    pack.write("rules/style.md", "Use tabs.\n")
    pack.commit()
    monkeypatch.setenv("GIT_DEFAULT_HASH", default)
    project.run("packs", "add", pack.root.as_uri())
    project.commit()
    clone = project.clone()
    clone.sync()
    assert "Use tabs." in clone.read("AGENTS.md")


@HASH_PAIRS
def test_the_home_takes_the_hash_of_its_remote(tmp_path, monkeypatch, default, remotes):
    monkeypatch.setenv("GIT_DEFAULT_HASH", remotes)
    desk, laptop, remote = two_machines(tmp_path, joined=False)
    monkeypatch.setenv("GIT_DEFAULT_HASH", default)
    desk.add("port", "The port is 1")
    for machine in (desk, laptop):
        machine.run("home", "init", remote.root)
    assert "The port is 1" in everything_sent(remote)
    assert laptop.facts() == {"port": "The port is 1"}
