"""User files that sync must leave alone: those that the home's manifest lists, and those that are read-only."""

import os

import pytest


@pytest.fixture
def store(home):
    """The user's instructions are a link into a folder of another program's."""
    home.write("store/CLAUDE.md", "Be brief.\n")
    (home / ".claude").mkdir()
    (home / ".claude/CLAUDE.md").symlink_to(home / "store/CLAUDE.md")
    return home / "store"


@pytest.fixture
def read_only(store, monkeypatch):
    """The tests may run as root, whom no mode stops."""
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: not os.path.samefile(path, store) and access(path, mode))


@pytest.mark.parametrize("pattern", ["~/.claude/CLAUDE.md", ".claude/CLAUDE.md", "~/.claude/", "~/.claude/*.md"])
@pytest.mark.parametrize("is_linked", [False, True])
def test_a_listed_file_is_neither_imported_nor_written(project, home, pattern, is_linked):
    home.write("CLAUDE.md", "Be brief.\n")
    (home / ".claude").mkdir()
    if is_linked:
        (home / ".claude/CLAUDE.md").symlink_to(home / "CLAUDE.md")
    else:
        (home / "CLAUDE.md").rename(home / ".claude/CLAUDE.md")
    home.spec("agnostic-ai.yaml", f"targets: [claude, codex]\nsync: {{unmanaged: ['{pattern}']}}\n")
    home.spec("AGNOSTIC_AI.md", "Be kind.\n")
    project.run("import", "all", "--global")
    project.sync("--global")
    project.check("--global")
    assert home.read(".claude/CLAUDE.md") == "Be brief.\n"
    assert home.holding("Be kind.") == [".codex/AGENTS.md"]
    assert "Be brief." not in home.read(".codex/AGENTS.md")


def test_a_linked_file_stays_when_its_folder_is_listed_after_an_import(project, home):
    home.write("dotfiles/go.md", "Go.\n")
    (home / ".claude/commands").mkdir(parents=True)
    (home / ".claude/commands/go.md").symlink_to(home / "dotfiles/go.md")
    project.run("import", "claude", "--global")
    project.sync("--global")
    home.spec("agnostic-ai.yaml", "targets: [claude]\nsync: {unmanaged: [~/.claude/commands/]}\n")
    project.sync("--global")
    assert home.read(".claude/commands/go.md") == "Go.\n"


@pytest.mark.parametrize("command", [("import", "all"), ("sync",)])
def test_a_read_only_file_stops_the_run_before_any_write(project, home, read_only, command):
    home.spec("agnostic-ai.yaml", "targets: [claude, codex]\n")
    home.spec("AGNOSTIC_AI.md", "Be kind.\n")
    before = home.tree()
    said = project.run(*command, "--global", status=2).err
    assert "~/store/CLAUDE.md: it is read-only" in said and "sync.unmanaged" in said
    assert home.tree() == before
