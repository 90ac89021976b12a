"""What a sparse checkout leaves out is not taken for deleted."""

import pytest
from support import Project


@pytest.fixture(params=["--no-sparse-index", "--sparse-index"])
def sparse(project, request):
    project.manifest(more="builtins: [memory]\nsources: {skills: tools/skills}")
    project.spec("AGNOSTIC_AI.md", "Team text.\n")
    project.spec("rules/style.md", "Use tabs.\n")
    project.write("tools/skills/ship/SKILL.md", "---\ndescription: Ship\n---\nShip it.\n")
    project.write("api/app.py", "")
    project.run("memory", "add", "Use pnpm", "--name", "pnpm")
    project.sync()
    project.commit()
    clone = project.clone()
    clone.git("sparse-checkout", "set", "--cone", request.param, "api")
    return clone


@pytest.mark.parametrize("command", ["sync", "sync --check", "lint", "import all", "memory add Other --name other"])
def test_a_command_stops_without_the_source(sparse, command):
    before = sparse.outputs()
    assert "git sparse-checkout add .agnostic-ai" in sparse.run(*command.split(), status=2).err
    assert sparse.outputs() == before
    assert sparse.git("status", "--porcelain") == ""


def test_a_handoff_needs_no_source(project):
    project.write("api/app.py", "")
    project.run("handoff", "write", stdin="## Goal\nRound totals\n")
    project.run("vault", "init")
    project.commit()
    clone = project.clone()
    clone.git("sparse-checkout", "set", "--cone", "api")
    clone.run("handoff", "write", stdin="## Goal\nExport invoices\n")
    assert "Export invoices" in clone.run("handoff", "resume").out
    assert "git sparse-checkout add .agnostic-ai/vault" in clone.run("vault", "init", status=2).err
    assert clone.git("diff", "--name-only") == ""


def test_the_remedies_lead_to_a_sync_that_changes_nothing(sparse):
    sparse.git("sparse-checkout", "add", ".agnostic-ai")
    assert "git sparse-checkout add tools/skills" in sparse.sync(status=2).err
    sparse.git("sparse-checkout", "add", "tools/skills")
    sparse.sync()
    sparse.check()
    assert sparse.git("status", "--porcelain") == ""


@pytest.mark.parametrize("revision", ["index", "HEAD"])
def test_what_git_has_can_be_checked_without_the_source(sparse, revision):
    sparse.check("--against", revision)


def test_the_check_says_how_to_stage_outputs_outside_the_checkout(sparse):
    sparse.git("sparse-checkout", "add", ".agnostic-ai", "tools")
    sparse.spec("rules/style.md", "Use spaces.\n")
    sparse.sync()
    sparse.git("add", "-A", check=False)
    assert "--sparse" in sparse.check("--against", "index", status=1).err
    sparse.git("add", "-A", "--sparse")
    sparse.check("--against", "index")


def test_a_project_in_a_subfolder_gets_a_remedy_that_works_there(tmp_path):
    top = Project(tmp_path / "top")
    inner = Project(top / "web")
    inner.manifest()
    inner.spec("AGNOSTIC_AI.md", "Team text.\n")
    inner.write("src/app.py", "")
    inner.sync()
    top.commit()
    top.git("sparse-checkout", "set", "--cone", "web/src")
    assert "`git sparse-checkout add .agnostic-ai`" in inner.sync(status=2).err
    inner.git("sparse-checkout", "add", ".agnostic-ai")
    inner.sync()
    assert "Team text." in inner.read("AGENTS.md")
