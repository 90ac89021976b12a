import pytest
import yaml
from support import REPO, Project
from systems import needs_sh


@pytest.fixture
def synced(project):
    project.spec("rules/a.md", "FIRST\n")
    project.sync()
    project.commit()
    return project


def test_against_judges_the_index_or_head_and_not_the_worktree(synced):
    synced.spec("rules/a.md", "SECOND\n")
    synced.check("--against", "index")
    synced.sync()
    synced.git("add", ".agnostic-ai")
    before = synced.tree(())
    synced.check()
    assert "AGENTS.md" in synced.drift("--against", "index")
    assert "stage them" in synced.check("--against", "index", status=1).err
    synced.check("--against", "HEAD")
    assert synced.tree(()) == before
    synced.git("commit", "-qm", "the source alone")
    synced.git("add", "-A")
    synced.check("--against", "index")
    synced.check("--against", "HEAD", status=1)


def test_the_published_hook_stops_a_commit_of_stale_outputs(synced):
    entry = yaml.safe_load((REPO / ".pre-commit-hooks.yaml").read_text())[0]["entry"]
    synced.write(".git/hooks/pre-commit", f"#!/bin/sh\n{entry}\n", 0o755)
    synced.spec("rules/a.md", "SECOND\n")
    assert "stale AGENTS.md" in synced.shell("git commit -am change").text
    synced.sync()
    assert synced.shell("git commit -am change").status == 0
    assert synced.git("status", "--porcelain") == ""


def test_against_in_a_subfolder_before_the_first_commit(tmp_path):
    top, inner = Project(tmp_path / "top"), Project(tmp_path / "top/app")
    inner.manifest(more="gitignore: {enabled: true}")
    inner.spec("rules/a.md", "FIRST\n")
    assert "needs a git repository" in inner.check("--against", "index", status=2).err
    top.git("init", "-q")
    inner.sync()
    assert "not in the index" in inner.check("--against", "index", status=2).err
    assert "no commit yet" in inner.check("--against", "HEAD", status=2).err
    top.git("add", "-A")
    assert "Skipped" in inner.check("--against", "index").out


@needs_sh
def test_against_reads_a_source_in_a_submodule(project, tmp_path):
    shared = Project(tmp_path / "shared")
    shared.write("a.md", "FROM-SUBMODULE\n")
    shared.commit()
    project.commit()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(shared.root), ".agnostic-ai/rules")
    project.sync()
    project.commit()
    assert project.holding("FROM-SUBMODULE")
    project.check("--against", "HEAD")


def test_untrack_lets_go_of_outputs_but_not_of_the_users_text(project):
    project.write("AGENTS.md", "By hand.\n")
    project.spec("rules/a.md", "FIRST\n")
    project.sync()
    project.commit()
    assert "gitignore" in project.sync("--untrack", status=2).err
    project.manifest(more="gitignore: {enabled: true}")
    assert "would untrack CLAUDE.md" in project.sync("--untrack", "--dry-run").out
    assert "CLAUDE.md" in project.git("ls-files")
    project.sync("--untrack")
    project.commit()
    tracked = project.git("ls-files").split()
    assert "AGENTS.md" in tracked and "CLAUDE.md" not in tracked
    assert project.has("CLAUDE.md")
    project.check()


def test_the_gitignore_flag_overrides_the_manifest(project):
    project.spec("rules/a.md", "FIRST\n")
    project.sync("--gitignore", "on", "--jobs", "4")
    assert "/AGENTS.md" in project.read(".gitignore")
    project.manifest(more="gitignore: {enabled: true}")
    project.sync("--gitignore", "off")
    assert not project.has(".gitignore")


@pytest.mark.parametrize("are_ignored", [True, False])
def test_a_local_spec_switches_a_teams_item_off_where_outputs_are_ignored(project, are_ignored):
    project.manifest(more=f"gitignore: {{enabled: {are_ignored}}}")
    project.spec("rules/a.md", "TEAM-RULE\n")
    project.spec("mcps/docs.yaml", "command: team-server\n")
    project.sync()
    project.commit()
    project.spec("local/rules/a.md", "---\ndisabled: true\n---\n")
    project.spec("local/mcps/docs.yaml", "disabled: true\n")
    said = project.sync("-v").err
    assert bool(project.holding("TEAM-RULE")) == bool(project.holding("team-server")) == (not are_ignored)
    assert ("personal change is not written" in said) == (not are_ignored)
    assert project.git("status", "--porcelain") == ""
