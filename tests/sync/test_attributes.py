"""Whole generated files are marked, so that a code host folds them away in a diff."""

import pytest


def marked(project):
    fields = project.git("check-attr", "-z", "linguist-generated", "--", *project.outputs()).split("\0")
    return {path for path, value in zip(fields[0::3], fields[2::3], strict=False) if value == "set"}


@pytest.fixture
def team(project):
    project.manifest("claude")
    project.spec("AGNOSTIC_AI.md", "Instructions.\n")
    project.spec("rules/a.md", "Rule.\n")
    project.spec("mcps/db.yaml", "command: db\n")
    project.git("init", "-q")
    return project


def test_whole_files_are_marked_and_clean_undoes_it(team):
    team.write(".gitattributes", "*.png binary")
    team.spec("skills/s/SKILL.md", "---\ndescription: S\n---\nSkill.\n")
    team.spec("skills/s/my [1].txt", "Asset.\n")
    before = team.tree()
    team.sync()
    assert marked(team) == {".claude/rules/a.md", ".claude/skills/s/SKILL.md", ".claude/skills/s/my [1].txt"}
    team.run("clean")
    assert team.tree() == before


def test_the_users_own_personal_and_ignored_files_are_not(project):
    project.manifest("claude")
    project.write(".claude/agents/mine.md", "---\nname: mine\ndescription: Mine\n---\nMine.\n")
    project.write(".gitignore", ".claude/commands/\n")
    project.commit()
    project.run("import", "all")
    project.spec("rules/a.md", "Rule.\n")
    project.spec("commands/c.md", "Command.\n")
    project.spec("local/rules/private.md", "Private.\n")
    project.sync()
    assert marked(project) == {".claude/rules/a.md"}


def test_one_persons_excludes_do_not_shape_the_block(team, home):
    home.write(".config/git/ignore", ".claude/\n")
    team.write(".git/info/exclude", "a.md\n")
    team.sync()
    assert marked(team) == {".claude/rules/a.md"}


@pytest.mark.parametrize("setting", ["gitignore: {enabled: true}", "sync: {linguist-generated: false}"])
def test_a_setting_takes_the_block_away_and_one_sync_brings_it_back(team, setting):
    team.manifest("claude", setting)
    team.sync()
    assert not team.has(".gitattributes")
    team.manifest("claude")
    team.sync()
    assert marked(team) == {".claude/rules/a.md"}
    team.check()
