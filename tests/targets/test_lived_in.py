"""Files that a harness's user already has, in the forms and places that the harness allows."""

import pytest


def test_a_lone_string_grows_into_the_list_or_map_that_it_stands_for(project):
    project.manifest("aider, opencode")
    project.write(".aider.conf.yml", "read: NOTES.md  # mine\n")
    project.write("opencode.json", '{"permission": {"bash": "ask"}}')
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    project.spec("settings/s.yaml", "permissions: {deny: ['shell(rm:*)']}\n")
    project.sync()
    project.check()
    assert project.data(".aider.conf.yml") == {"read": ["NOTES.md", "CONVENTIONS.md"]}
    assert "# mine" in project.read(".aider.conf.yml")
    assert list(project.data("opencode.json")["permission"]["bash"].items()) == [("*", "ask"), ("rm *", "deny")]


def test_a_lone_string_is_not_overwritten_through_its_long_form(project):
    project.manifest("opencode")
    project.write("opencode.json", '{"permission": {"bash": "deny"}}')
    project.spec("settings/s.yaml", "permissions: {allow: [shell], deny: ['shell(rm:*)']}\n")
    project.sync(status=1)
    assert project.data("opencode.json") == {"permission": {"bash": "deny"}}


def test_a_lone_string_that_says_the_same_stays(project):
    project.manifest("aider")
    project.write(".aider.conf.yml", "read: CONVENTIONS.md\n")
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    project.sync()
    assert project.read(".aider.conf.yml") == "read: CONVENTIONS.md\n"


@pytest.mark.parametrize(
    ("target", "file"),
    [("hermes", ".hermes.md"), ("warp", "WARP.md"), ("junie", ".junie/AGENTS.md"), ("zed", ".rules")],
)
def test_the_text_joins_the_file_that_the_harness_prefers(project, target, file):
    project.manifest(f"codex, {target}")
    project.write(file, "MINE\n")
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    assert "warning" not in project.sync().err
    assert sorted(project.holding("TEXT")) == sorted([file, "AGENTS.md"])
    project.commit()
    clone = project.clone()
    clone.check()
    clone.manifest("codex")
    clone.sync()
    assert clone.read(file) == "MINE\n"


@pytest.mark.parametrize(("targets", "file"), [("codex", "AGENTS.override.md"), ("zed, cursor", ".cursorrules")])
def test_an_override_or_a_file_with_another_reader_is_only_warned_about(project, targets, file):
    project.manifest(targets)
    project.write(file, "MINE\n")
    project.spec("AGNOSTIC_AI.md", "TEXT\n")
    assert f"loads {file} in place of" in project.sync().err
    assert project.read(file) == "MINE\n"


def test_a_file_of_reviews_alone_neither_reaches_claude_nor_hides_the_users(project):
    project.spec("reviews/r.md", "REVIEW\n")
    project.sync()
    assert project.holding("REVIEW") == ["AGENTS.md"]
    assert "AGENTS.md" not in project.read("CLAUDE.md")
    project.manifest("codex, opencode")
    project.write("CLAUDE.md", "MINE\n")
    assert "not meant for OpenCode" in project.sync("-v").err
    assert project.data("opencode.json")["instructions"] == ["CLAUDE.md"]


def test_gemini_in_a_moved_home_gets_its_own_skills(project, home, monkeypatch):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(home / "moved"))
    home.spec("agnostic-ai.yaml", "targets: [codex, gemini]\n")
    home.spec("skills/s.md", "SKILL\n")
    project.sync("--global")
    assert home.has("moved/.gemini/skills/s/SKILL.md")
