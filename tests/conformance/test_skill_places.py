"""Skills arrive through links, and Codex runs a command only when the user names it."""

import pytest

SKILL = "---\nname: deploy\ndescription: SKILL_MARK\n---\n\nSteps.\n"


@pytest.mark.parametrize("name", ["claude", "codex", "copilot"])
def test_a_linked_skill_is_listed_once(project, harness, name):
    project.manifest("claude, codex, copilot, kiro", "sync: {shared-skills: true}")
    project.write(".kiro/skills/deploy/SKILL.md", SKILL)
    project.run("import", "all")
    project.sync()
    project.commit()
    assert project.holding("SKILL_MARK") == [".kiro/skills/deploy/SKILL.md"]
    listed = {"codex": "/deploy/SKILL.md"}.get(name, "SKILL_MARK")  # Codex lists no descriptions.
    assert harness(name).first.count(listed) == 1


@pytest.fixture
def with_a_command(project):
    project.manifest("claude, codex, copilot")
    project.spec("commands/ship.md", "---\ndescription: Ships\n---\nBODY_MARK\n")
    project.spec("skills/deploy.md", SKILL)
    project.sync()
    project.commit()


def test_codex_does_not_offer_a_command_to_the_model(with_a_command, harness):
    first = harness("codex").first
    assert "/deploy/SKILL.md" in first
    assert "/ship/SKILL.md" not in first
    assert "BODY_MARK" not in first


def test_codex_runs_a_command_that_the_user_names(with_a_command, harness):
    assert harness("codex", prompt="$ship now").first.count("BODY_MARK") == 1


@pytest.mark.parametrize("name", ["claude", "copilot"])
def test_the_others_do_not_see_the_copy_for_codex(project, harness, name):
    project.manifest("claude, codex, copilot")
    project.spec(
        "commands/ship.md",
        "---\ndescription: LISTED_MARK\ntarget: codex\nx-codex: {disable-model-invocation: false}\n---\nGo.\n",
    )
    project.sync()
    project.commit()
    assert project.holding("LISTED_MARK") == [".codex/skills/ship/SKILL.md"]
    assert "LISTED_MARK" not in harness(name).first
