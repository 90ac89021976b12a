"""Projects beneath a project."""

import pytest
from support import Project


@pytest.fixture
def top(project):
    for folder in (".", "apps/web", "apps/web/admin", "node_modules/other"):
        inner = Project(project / folder)
        inner.manifest()
        inner.spec("rules/a.md", f"Rule of {folder}.\n")
    return project


def statuses(result):
    return {entry["path"]: entry["status"] for entry in result.json["projects"]}


@pytest.mark.parametrize("in_git", [True, False])
def test_a_plain_check_names_the_projects_that_it_left_out(top, in_git):
    if in_git:
        top.git("init", "-q")
    top.sync()
    assert all(word in top.check().out for word in ("2 nested projects", "apps/web/admin", "--recursive"))
    assert top.check("--json").json["nested_projects"] == ["apps/web", "apps/web/admin"]


def test_recursive_syncs_and_checks_each(top):
    top.sync()
    assert statuses(top.check("-r", "--json", status=1)) == {".": 0, "apps/web": 1, "apps/web/admin": 1}
    top.sync("--recursive")
    assert "Rule of apps/web." in top.read("apps/web/AGENTS.md")
    assert not top.has("node_modules/other/AGENTS.md")
    assert "Left out" not in top.check("--recursive").out


def test_a_broken_project_does_not_stop_the_others(top):
    top.write("apps/web/agnostic-ai.yaml", "targets: [claud]\n")
    result = top.sync("--recursive", "--json", status=2)
    assert statuses(result) == {".": 0, "apps/web": 2, "apps/web/admin": 0}
    assert "apps/web/agnostic-ai.yaml:1" in result.err


def test_recursive_against_the_index(top):
    top.sync("--recursive")
    top.commit()
    top.write("apps/web/.agnostic-ai/rules/a.md", "Changed.\n")
    Project(top / "unstaged").manifest()
    top.check("--recursive", "--against", "index")
    top.git("add", "apps")
    result = top.check("--recursive", "--against", "index", "--format", "github", status=1)
    assert "::error file=apps/web/AGENTS.md::stale" in result.out
    assert "1 of 3 projects failed: apps/web." in result.out


def test_the_top_needs_no_manifest(top):
    (top / "agnostic-ai.yaml").unlink()
    assert statuses(top.sync("--recursive", "--json")) == {"apps/web": 0, "apps/web/admin": 0}


def test_unmanaged_and_ignored_folders_are_passed_over(top):
    top.manifest(more="sync: {unmanaged: [apps/web/admin]}")
    Project(top / "build").manifest()
    top.write(".gitignore", "build/\n")
    top.git("init", "-q")
    assert list(statuses(top.sync("--recursive", "--json"))) == [".", "apps/web"]
