"""What sync wrote into a hook file is what doctor and import find there."""

import json

import pytest
from support import hook_commands

from agnostic_ai import registry
from agnostic_ai.native.hook_layout import handlers_in

WITH_HOOK_FILES = [
    target
    for target in registry.all_targets()
    if target.hooks and str(target.hooks.at.project).endswith((".json", ".toml")) and "stop" in target.hooks.events
]


@pytest.mark.parametrize("target", WITH_HOOK_FILES, ids=lambda target: target.name)
def test_the_written_hook_is_found_again(project, target):
    project.manifest(target.name)
    project.spec("hooks/done.yaml", "on: stop\ncommand: notify-send done\n")
    project.sync()

    (found,) = handlers_in(project.data(target.hooks.at.project), target.hooks)

    assert found.event == target.hooks.events["stop"]
    assert found.slot in project.read(".agnostic-ai/sync.lock")


@pytest.mark.parametrize("name", ["antigravity", "kiro", "vibe"])
def test_doctor_counts_the_hook(project, name):
    project.manifest(name)
    project.spec("hooks/done.yaml", "on: stop\ncommand: notify-send done\n")
    project.sync()

    assert "1 hook" in project.run("doctor", status=None).out


def test_an_edit_inside_the_verdict_wrapper_comes_back_bare(project):
    project.manifest("claude")
    project.spec("hooks/judge.yaml", "on: before-tool\ndecision: stdout\ncommand: judge --level 1\n")
    project.sync()
    project.write(".claude/settings.json", project.read(".claude/settings.json").replace("level 1", "level 2"))

    project.run("import", "claude")
    project.sync()

    assert "command: judge --level 2\n" in project.read(".agnostic-ai/hooks/judge.yaml")
    (command,) = hook_commands(json.loads(project.read(".claude/settings.json")))
    assert command.count("verdict=") == 1
