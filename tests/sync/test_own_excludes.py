"""An output that only one person's git ignores does not go missing for the team without a word."""

import pytest

WARNING = "only your own git excludes ignore .claude/rules/new.md"


@pytest.fixture(params=["global", "repository"])
def excluding(request, project, home):
    project.spec("rules/style.md", "Use tabs.\n")
    project.sync()
    project.commit()
    if request.param == "global":
        home.write(".config/git/ignore", ".claude/\n")
    else:
        project.write(".git/info/exclude", ".claude/\n")
    assert "excludes" not in project.sync().err
    project.spec("rules/new.md", "Be brief.\n")
    return project


def test_a_warning_stays_until_the_output_is_added(excluding):
    assert WARNING in excluding.sync().err
    excluding.commit()
    assert WARNING in excluding.check().err
    assert WARNING in excluding.check("--against", "index").err
    excluding.git("add", "--force", ".claude/rules/new.md")
    assert "excludes" not in excluding.check().err


def test_the_team_may_ignore_the_output(excluding):
    excluding.write(".gitignore", ".claude/\n")
    assert "excludes" not in excluding.sync().err


def test_one_who_keeps_all_to_themselves_is_not_warned(project):
    project.commit()
    project.write(".git/info/exclude", ".claude/\n.agnostic-ai/\nAGENTS.md\n")
    project.spec("rules/new.md", "Be brief.\n")
    assert "excludes" not in project.sync().err
