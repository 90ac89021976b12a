"""A skill's scope, a chosen folder, and commands that travel as skills."""

import shutil

import pytest

SCOPED = "---\ndescription: Ships\nscope: apps/web\n---\nMARK\n"


def test_a_folder_that_the_manifest_names_gets_its_copy(project):
    project.manifest("claude, copilot", "outputs: {copilot: {skills-dir: .github/skills}}")
    project.spec("skills/ship.md", "MARK\n")
    project.sync()
    assert project.holding("MARK") == [".claude/skills/ship/SKILL.md", ".github/skills/ship/SKILL.md"]


def test_a_scope_is_honoured_where_it_can_be_and_a_note_elsewhere(project):
    project.manifest("claude, codex, copilot")
    project.spec("skills/ship.md", SCOPED)
    notes = [line for line in project.sync("-v").text.splitlines() if "offered in the whole project" in line]
    folders = [".github", "apps/web/.agents", "apps/web/.claude"]
    assert project.holding("MARK") == [f"{folder}/skills/ship/SKILL.md" for folder in folders]
    assert len(notes) == 1
    assert "copilot" in notes[0]


def test_a_scope_gives_no_second_copy_to_a_harness_that_finds_one_at_the_root(project):
    project.manifest("amp, codex")
    project.spec("skills/ship.md", SCOPED)
    project.sync()
    assert project.holding("MARK") == [".agents/skills/ship/SKILL.md"]


@pytest.mark.parametrize("scope", ["../elsewhere", "apps/*", ".git"])
def test_a_scope_must_be_a_folder_of_the_project(project, scope):
    project.manifest()
    project.spec("skills/ship.md", f"---\nscope: {scope}\n---\nMARK\n")
    assert "`scope` cannot be" in project.sync(status=2).err


@pytest.mark.parametrize(("targets", "folder"), [("codex, gemini", ".codex"), ("codex, goose", ".agents")])
def test_codex_gets_a_command_once_and_only_for_the_user(project, targets, folder):
    project.manifest(targets)
    project.spec("commands/ship.md", "MARK\n")
    project.sync()
    assert [path for path in project.holding("MARK") if "skills" in path] == [f"{folder}/skills/ship/SKILL.md"]
    assert project.data(f"{folder}/skills/ship/agents/openai.yaml") == {"policy": {"allow_implicit_invocation": False}}


@pytest.mark.parametrize("targets", ["codex", "claude, codex"])
def test_import_reads_such_a_skill_back_as_the_command(project, targets):
    project.manifest(targets)
    project.spec("commands/ship.md", "---\ndescription: Ships\n---\nMARK\n")
    project.sync()
    outputs = project.outputs()
    project.run("import", "all")
    assert not project.has(".agnostic-ai/skills")
    shutil.rmtree(project / ".agnostic-ai")
    project.run("import", "all")
    project.sync()
    assert not project.has(".agnostic-ai/skills")
    assert project.outputs() == outputs
