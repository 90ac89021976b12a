"""A source file that git ignores does not reach the team's files without a word."""

SKILL = "---\ndescription: Deploys\n---\nDeploy.\n"


def test_an_ignored_rule_and_an_ignored_asset_are_named(project):
    project.write(".gitignore", "/.agnostic-ai/rules/mine.md\n/.agnostic-ai/skills/*/keys.json\n.env\n")
    project.spec("rules/mine.md", "Call me Sam.\n")
    project.spec("skills/deploy/SKILL.md", SKILL)
    project.spec("skills/deploy/keys.json", "{}\n")
    project.spec("skills/deploy/.env", "A=1\n")
    project.commit()
    said = project.sync().err
    assert ".agnostic-ai/rules/mine.md: git ignores this file, but would track its copy in .claude/" in said
    assert ".agnostic-ai/skills/deploy/keys.json: git ignores this file" in said
    assert ".env" not in said  # Git ignores its copies too.
    project.write(".gitignore", "")
    assert "git ignores" not in project.sync().err


def test_a_source_that_is_ignored_as_a_whole_is_meant_so(project):
    project.write(".gitignore", ".agnostic-ai/\n")
    project.spec("rules/style.md", "Use tabs.\n")
    project.commit()
    assert "git ignores" not in project.sync().err


def test_outputs_that_sync_ignores_publish_nothing(project):
    project.manifest(more="gitignore: {enabled: true}\n")
    project.write(".gitignore", "mine.md\n")
    project.spec("rules/mine.md", "Call me Sam.\n")
    project.commit()
    assert "git ignores" not in project.sync().err
