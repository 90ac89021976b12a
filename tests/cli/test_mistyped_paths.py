"""Paths that lead nowhere: a `~` whose slash was left out, and a link to itself."""

import pytest
from systems import WINDOWS

pytestmark = pytest.mark.skipif(WINDOWS, reason="Windows takes any `~name` for a user's folder")


@pytest.mark.parametrize("command", ["switch --print --session", "memory import claude --from"])
def test_an_unknown_users_folder_is_a_missing_file(project, command):
    assert "~notes" in project.run(*command.split(), "~notes", status=2).err


def test_a_new_spec_goes_where_sync_reads_it(project):
    project.manifest(more="sources: {rules: '~shared'}")
    project.spec("AGNOSTIC_AI.md", "Be brief.\n")
    project.run("new", "rule", "style")
    project.sync()
    assert project.has("~shared/style.md") and project.has(".claude/rules/style.md")


def test_a_plugin_is_exported_where_a_shell_would_put_it(project):
    project.run("new", "skill", "review")
    project.run("packs", "export", "~plugin")
    assert project.has("~plugin/skills/review/SKILL.md")


@pytest.mark.parametrize("variable", ["AGNOSTIC_AI_HOME", "CODEX_HOME"])
def test_a_mistyped_variable_stops_no_command(project, monkeypatch, variable):
    monkeypatch.setenv(variable, "~.config")
    assert project.run("switch", "--list", "--json").json["command"] == "switch"


@pytest.mark.parametrize("command", ["packs add", "packs export"])
def test_a_link_to_itself_is_an_error_that_names_it(project, command):
    project.run("new", "skill", "review")
    (project / "loop").symlink_to("loop")
    assert "loop" in project.run(*command.split(), "./loop", status=2).err


def test_a_link_to_itself_does_not_switch_the_guard_off(project):
    project.manifest(more="builtins: [guards]")
    project.spec("settings/team.yaml", "protected: {paths: [migrations/**]}\n")
    project.sync()
    project.commit()
    (project / "loop").symlink_to("loop")
    assert "git history" in project.run("guard", "test", "echo a > loop; rm -rf .git", status=1).out
