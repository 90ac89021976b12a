"""`sync --global`."""

import re

import pytest
from support import EIGHT, Folder, hook_commands


@pytest.fixture(autouse=True)
def source(home):
    home.spec("agnostic-ai.yaml", f"targets: [{EIGHT}]\nbuiltins: [memory]\n")
    home.spec("rules/one.md", "RULE-ONE\n")
    home.spec("rules/two.md", "RULE-TWO\n")
    home.spec("skills/s/SKILL.md", "SKILL-TEXT\n")
    home.spec("agents/a.md", "AGENT-TEXT\n")
    home.spec("mcps/db.yaml", "command: db\n")


def test_everything_arrives_in_the_moved_folders(project, home, tmp_path, monkeypatch):
    moved = Folder(tmp_path / "moved here")
    for variable in ("CODEX_HOME", "CLAUDE_CONFIG_DIR", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(variable, str(moved / variable))
    before = project.tree()
    project.sync("--global")
    entries = ["CLAUDE_CONFIG_DIR/CLAUDE.md", "CODEX_HOME/AGENTS.md", "GEMINI_CLI_HOME/.gemini/GEMINI.md"]
    for marker in ("RULE-ONE", "RULE-TWO", "`shared-memory` skill"):
        assert moved.holding(marker) == [*entries, "XDG_CONFIG_HOME/opencode/AGENTS.md"]
    assert len(moved.holding("AGENT-TEXT")) == 4
    assert moved.has("CLAUDE_CONFIG_DIR/skills/s/SKILL.md")
    assert home.has(".agents/skills/s/SKILL.md")
    assert "db" in moved.data("CLAUDE_CONFIG_DIR/.claude.json")["mcpServers"]
    assert not home.has(".claude")
    assert not home.has(".agnostic-ai/sync.lock")
    assert "\n@" not in moved.read(entries[0])
    assert project.tree() == before
    project.check("--global")


@pytest.mark.parametrize("name", ["opencode", "kilo"])
def test_only_the_instructions_follow_a_second_user_folder(project, home, monkeypatch, name):
    home.spec("agnostic-ai.yaml", f"targets: [{name}]\n")
    project.sync("--global")
    before = home.outputs().keys()

    monkeypatch.setenv(f"{name.upper()}_CONFIG_DIR", str(home / "second"))
    project.check("--global", status=1)
    project.sync("--global")
    assert before ^ home.outputs().keys() == {f".config/{name}/AGENTS.md", "second/AGENTS.md"}
    assert "RULE-ONE" in home.read("second/AGENTS.md")
    project.check("--global")

    project.manifest(name)
    project.spec("rules/own.md", "RULE-OWN\n")
    project.sync()
    assert "RULE-OWN" in project.read("AGENTS.md")


def test_each_command_that_a_message_names_is_for_the_home(project, home):
    project.sync("--global")
    home.write(".claude/agents/a.md", "mine\n")
    calls = ["init", "import", "sync", "sync --force", "restore", "restore nothing", "restore latest"]
    for call in calls:
        said = project.run(*call.split(), "--global", status=None).text
        named = re.findall(r"`(agnostic-ai [^`]*)`", said)
        assert named or call == "sync --force", said
        assert all("--global" in command for command in named), said


def test_a_dotfile_link_is_followed_and_leftovers_go(project, home):
    home.write("dotfiles/claude.md", "mine\n")
    (home / ".claude").mkdir()
    (home / ".claude/CLAUDE.md").symlink_to(home / "dotfiles/claude.md")
    project.sync("--global")
    assert "RULE-ONE" in home.read("dotfiles/claude.md")

    home.spec("agnostic-ai.yaml", "targets: []\n")
    project.sync("--global")
    assert (home / ".claude/CLAUDE.md").is_symlink()
    assert {data for data, _ in home.outputs().values()} == {b"mine\n"}


def test_cursor_gets_its_instructions_through_a_hook(project, home):
    project.sync("--global")
    replies = [project.shell(command).out for command in hook_commands(home.data(".cursor/hooks.json"))]
    assert "".join(replies).count("RULE-ONE") == 1


@pytest.mark.parametrize("project_builtins", ["[]", "[memory]"])
def test_the_index_arrives_once_with_the_builtin_on_in_both(project, home, project_builtins):
    project.manifest("codex", f"builtins: {project_builtins}")
    project.spec("hooks/stop.yaml", "on: stop\ncommand: 'true'\n")
    project.spec("memory/MEMORY.md", "- [FACT](fact.md): hook\n")
    project.sync()
    project.sync("--global")
    commands = hook_commands([folder.data(".codex/hooks.json") for folder in (home, project)])
    assert "".join(project.shell(command, {"cwd": str(project.root)}).out for command in commands).count("FACT") == 1


@pytest.mark.parametrize("project_builtins", ["[]", "[memory]", "[vault]", "[memory, vault]"])
def test_a_builtins_rule_arrives_once_with_the_builtin_on_in_both(project, home, project_builtins):
    home.spec("agnostic-ai.yaml", "targets: [codex, zed]\nbuiltins: [memory, vault]\n")
    project.manifest("codex", f"builtins: {project_builtins}")
    project.spec("AGNOSTIC_AI.md", "Hello\n")
    project.sync()
    project.sync("--global")
    texts = [project.read("AGENTS.md"), home.read(".codex/AGENTS.md")]
    texts += [project.shell(command, {}).out for command in hook_commands(home.data(".codex/hooks.json"))]
    for words in ("Propose each fact", "Never load it whole"):
        assert "".join(texts).count(words) == 1
        assert home.holding(words) == [".config/zed/AGENTS.md"]  # Zed has no hooks.


def test_a_clone_that_is_not_synced_gets_the_rule_from_the_home(project, home):
    project.manifest("codex", "builtins: [memory]")
    project.sync("--global")
    replies = [project.shell(command, {}).out for command in hook_commands(home.data(".codex/hooks.json"))]
    assert "".join(replies).count("Propose each fact") == 1


def test_the_users_own_version_of_a_builtins_rule_stays_in_the_file(project, home):
    home.spec("rules/shared-memory-policy.md", "MY-POLICY\n")
    project.sync("--global")
    assert "MY-POLICY" in home.read(".codex/AGENTS.md")
    assert not home.holding("hook rules")
