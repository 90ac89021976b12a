"""Dotfiles carry the outputs of `sync --global` to a home at another path."""

import shutil

import pytest
from support import Folder, home_variables, only_hook
from systems import WINDOWS

from agnostic_ai import registry

pytestmark = pytest.mark.skipif(WINDOWS, reason="Outputs that are written on Windows hold full paths.")


@pytest.fixture
def move(home, tmp_path, monkeypatch):
    """Moves the home, without this machine's state, to a path that a shell needs quotes for."""

    def move():
        other = Folder(home.root.rename(tmp_path / "o'brien (work)"))
        shutil.rmtree(other / ".agnostic-ai/local")
        for name, value in home_variables(other.root).items():
            monkeypatch.setenv(name, value)
        return other

    return move


def test_the_outputs_are_in_sync_there(project, home, move):
    names = [name for name in registry.shipped_names() if name != "augment"]
    home.spec("agnostic-ai.yaml", f"targets: [{', '.join(names)}]\nbuiltins: [memory, handoff, handoff-hook, guards]\n")
    home.spec("AGNOSTIC_AI.md", "Be brief.\n")
    home.spec("rules/python.md", "---\nglobs: '*.py'\n---\nUse ruff.\n")
    home.spec("scripts/check.sh", "#!/bin/sh\n")
    home.spec("hooks/check.yaml", "on: before-tool\nmatch: shell\ncommand: .agnostic-ai/scripts/check.sh\n")
    project.sync("--global")
    other = move()
    assert other.holding(str(home.root)) == []
    before = other.tree(without=(".agnostic-ai/local/",))
    project.sync("--global")
    assert other.tree(without=(".agnostic-ai/local/",)) == before


@pytest.mark.parametrize("target, file", [("claude", ".claude/settings.json"), ("codex", ".codex/hooks.json")])
@pytest.mark.parametrize(
    "command",
    [
        "command: .agnostic-ai/scripts/say.sh",
        "command: sh ~/.agnostic-ai/scripts/say.sh",
        'command: sh "$HOME/.agnostic-ai/scripts/say.sh"',
        'command: sh "${HOME}"/.agnostic-ai/scripts/say.sh',
        "command: sh '.agnostic-ai/scripts/say.sh'",
        'command: true;file=.agnostic-ai/scripts/say.sh; sh "$file"',
        "command: sh <.agnostic-ai/scripts/say.sh",
        "command: bash -c 'sh \"$HOME/.agnostic-ai/scripts/say.sh\"'",
        "command: bash -c '.agnostic-ai/scripts/say.sh'",
        "command: bash -c 'true && sh ~/.agnostic-ai/scripts/say.sh'",
        'command: bash -e -c "sh ~/.agnostic-ai/scripts/say.sh"',
        "command: sh -ec 'sh <.agnostic-ai/scripts/say.sh'",
        'command: sh -c "sh <.agnostic-ai/scripts/say.sh"',
        'command: bash -c "$(cat <~/.agnostic-ai/scripts/say.sh)"',
        'command: sh -c "`cat <~/.agnostic-ai/scripts/say.sh`"',
        'command: sh -c "$(cat ~/.agnostic-ai/scripts/say.sh)"',
        'command: sh -c "echo $(pwd); sh <~/.agnostic-ai/scripts/say.sh"',
        "command: sh -c 'true'; sh '.agnostic-ai/scripts/say.sh'",
        "command: sh -c 'sh \"$0\"' '.agnostic-ai/scripts/say.sh'",
        "command: sh\nargs: [-c, sh ~/.agnostic-ai/scripts/say.sh]",
        "command: sh\nargs: [.agnostic-ai/scripts/say.sh]",
        "command: sh\nargs: [~/.agnostic-ai/scripts/say.sh]",
    ],
)
def test_a_hook_finds_its_script_there(project, home, move, target, file, command):
    home.spec("agnostic-ai.yaml", f"targets: [{target}]\n")
    home.spec("scripts/say.sh", "#!/bin/sh\necho FOUND\n", 0o755)
    home.spec("hooks/say.yaml", f"on: session-start\n{command}\n")
    project.sync("--global")
    other = move()
    assert "FOUND" in project.shell(only_hook(other.data(file)), {"hook_event_name": "SessionStart"}).out


def test_instructions_that_a_hook_delivers_arrive_there(project, home, move):
    home.spec("agnostic-ai.yaml", "targets: [cursor]\n")
    home.spec("AGNOSTIC_AI.md", "Be brief.\n")
    project.sync("--global")
    other = move()
    assert "Be brief." in project.shell(only_hook(other.data(".cursor/hooks.json")), {}).out
    as_from_powershell = project.run("hook", "context", "--file", "~/.cursor/AGENTS.md", "--target", "cursor", stdin={})
    assert "Be brief." in as_from_powershell.out
