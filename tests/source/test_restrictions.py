"""Restrictions join across packs, the project and the local layer."""

import pytest
from support import Folder, hook_commands

HOUSE = """\
permissions:
  allow: ["shell(ls:*)"]
  ask: ["shell(git push:*)"]
  deny: [read(.env)]
protected: {paths: [vendor], decision: deny}
x-claude: {permissions: {deny: [WebSearch]}}
"""
FROM_HOUSE = {"Read(.env)", "Edit(/vendor)", "Edit(/vendor/**)", "WebSearch"}


def add_pack(project, name, settings):
    pack = Folder(project.root.parent / name)
    pack.write("settings/permissions.yaml", settings)
    project.run("packs", "add", pack.root)


@pytest.fixture
def housed(project):
    project.manifest("claude, codex")
    add_pack(project, "house", HOUSE)
    return project


def rules(project, decision):
    return set(project.data(".claude/settings.json").get("permissions", {}).get(decision, ()))


@pytest.mark.parametrize("layer", ["settings", "local/settings"])
def test_a_spec_of_the_same_name_adds_to_the_restrictions(housed, layer):
    housed.write(".gitignore", ".claude/\n.codex/\n")
    housed.commit()
    settings = "permissions: {allow: [], deny: [read(key)]}\nprotected: {paths: [gen], decision: ask}\n"
    housed.spec(f"{layer}/permissions.yaml", settings)
    housed.sync()

    assert rules(housed, "deny") == FROM_HOUSE | {"Read(key)"}
    assert rules(housed, "ask") == {"Bash(git push:*)", "Edit(/gen)", "Edit(/gen/**)"}
    assert rules(housed, "allow") == set()


def test_the_hook_guards_the_packs_paths_too(housed):
    housed.spec("settings/permissions.yaml", "protected: {paths: [gen]}\n")
    housed.sync()
    (command,) = hook_commands(housed.data(".codex/hooks.json"))
    edit = {"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": {"file_path": "vendor/a.py"}}

    assert "vendor/a.py is protected" in housed.shell(command, edit).text


def test_a_narrower_route_leaves_the_other_targets_restricted(housed):
    housed.spec("settings/permissions.yaml", "target: codex\n" + HOUSE)
    housed.sync()

    assert rules(housed, "deny") == FROM_HOUSE


def test_lift_takes_out_what_it_names_in_either_spelling(housed):
    housed.spec("settings/ours.yaml", "lift: [Read(.env), vendor]\n")

    assert "lift" not in housed.sync("-v").text
    assert rules(housed, "deny") == {"WebSearch"}
    assert rules(housed, "ask") == {"Bash(git push:*)"}


def test_a_lift_that_meets_nothing_is_a_warning(housed):
    housed.spec("settings/ours.yaml", "lift: [read(.envv)]\n")

    assert "ours.yaml:1: no lower layer has `read(.envv)`" in housed.sync().err


def test_a_lift_for_some_targets_is_refused(housed):
    housed.spec("settings/ours.yaml", "target: codex\nlift: [vendor]\n")

    assert "holds for every target" in housed.sync(status=2).err


def test_the_project_can_switch_the_whole_spec_off(housed):
    housed.spec("settings/permissions.yaml", "disabled: true\n")
    housed.sync()

    assert not housed.has(".claude/settings.json")


@pytest.mark.parametrize("settings", ["disabled: true\n", "lift: [vendor]\n"])
def test_a_pack_lifts_nothing(housed, settings):
    add_pack(housed, "other", settings)
    housed.sync()

    assert rules(housed, "deny") == FROM_HOUSE
