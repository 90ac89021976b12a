"""`packs export`: what goes into the plugin, what stays behind, and whose files it changes."""

import json

import pytest
from support import Folder, Project, hook_commands
from systems import HAS_MODES

SKILL = "---\ndescription: Deploys\n---\nSteps.\n"
TOKEN = "ghp_" + "a1B2c3D4e5" * 4
RECORD = ".agnostic-ai-export.json"


@pytest.fixture
def plugin(project, tmp_path):
    project.spec("skills/deploy/SKILL.md", SKILL)
    return Folder(tmp_path / "the plugin")


def export(project, plugin, *flags, status=0):
    return project.run("packs", "export", plugin.root, *flags, status=status)


def left_out(project, plugin, *flags):
    return {entry["part"]: entry["why"] for entry in export(project, plugin, "--json", *flags).json["left_out"]}


def test_the_folder_is_a_plugin_and_its_own_marketplace(project, plugin):
    assert "codex plugin add my-app@my-app" in export(project, plugin, "--license", "MIT").out
    assert plugin.read("skills/deploy/SKILL.md") == "---\nname: deploy\ndescription: Deploys\n---\n\nSteps.\n"
    (entry,) = plugin.data(".claude-plugin/marketplace.json")["plugins"]
    assert (entry["name"], entry["source"]) == ("my-app", "./")
    for folder in (".claude-plugin", ".codex-plugin", ".github/plugin"):
        assert plugin.data(f"{folder}/plugin.json")["license"] == "MIT"


def test_a_later_export_keeps_the_flags_and_changes_the_version_with_the_files(project, plugin):
    export(project, plugin, "--name", "team")
    before = plugin.tree()
    assert "0 written" in export(project, plugin).out
    assert plugin.tree() == before
    project.spec("skills/deploy/SKILL.md", SKILL + "More.\n")
    export(project, plugin)
    old, new = json.loads(before[".claude-plugin/plugin.json"][0]), plugin.data(".claude-plugin/plugin.json")
    assert new["name"] == "team"
    assert new["version"] != old["version"]


def test_the_local_layer_and_the_builtins_stay_behind(project, plugin):
    project.manifest(more="builtins: [memory]")
    project.spec("local/skills/mine.md", "PERSONAL\n")
    project.spec("local/skills/deploy.md", "::parent\nPERSONAL\n")
    assert left_out(project, plugin).keys() == {"the builtin memory", "the local layer"}
    assert plugin.holding("PERSONAL") == []
    assert [name for name in plugin.tree() if name.startswith("skills/")] == ["skills/deploy/SKILL.md"]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("skills/leak.md", f"Log in.\n\nUse {TOKEN}.\n", "leak.md:3 holds what looks like a token"),
        ("skills/leak.md", "See /Users/dev7/notes.txt\n", "leak.md:1 names a path"),
        ("commands/leak.md", "Open C:\\Users\\dev7\\notes\n", "names a path"),
        ("agents/leak.md", "Open ROOT/notes\n", "names a path"),
        ("mcps/leak.yaml", "command: x\nenv: {API_KEY: plainwords}\n", "`API_KEY` looks like a secret"),
        ("mcps/leak.yaml", f"command: x\nx-codex: {{args: [--key, {TOKEN}]}}\n", "a token"),
        ("hooks/leak.yaml", "on: stop\ncommand: sh .agnostic-ai/scripts/a.sh\n", "scripts/b.sh:1 holds"),
        ("hooks/leak.yaml", "on: stop\ncommand: python3 tools/check.py\n", "it runs tools/check.py"),
        ("hooks/leak.yaml", "on: stop\ndialect: cursor\ncommand: echo\n", "written for Claude Code"),
        ("skills/leak.md", "---\ntarget: cursor\n---\nText.\n", "for other harnesses"),
        ("rules/leak.md", "Always.\n", "every session"),
        ("settings/leak.yaml", "model: opus\n", "no place for settings"),
    ],
)
def test_what_cannot_travel_is_named_and_leaves_no_trace(project, plugin, name, content, reason):
    project.spec("scripts/a.sh", '. "$(dirname "$0")/b.sh"\n')
    project.spec("scripts/b.sh", f"KEY={TOKEN}\n")
    project.write("tools/check.py", "")
    export(project, plugin)
    without = plugin.tree()
    project.spec(name, content.replace("ROOT", str(project.root)))
    why = left_out(project, plugin)[f".agnostic-ai/{name}"]
    assert reason in why
    assert TOKEN not in why
    assert plugin.tree() == without


def test_a_skill_goes_without_its_ignored_and_env_files(project, plugin):
    project.write(".gitignore", "notes.txt\n")
    for name in ("notes.txt", ".env", "run.sh"):
        project.spec(f"skills/deploy/{name}", "text\n", 0o755)
    project.commit()
    assert left_out(project, plugin).keys() == {f".agnostic-ai/skills/deploy/{name}" for name in ("notes.txt", ".env")}
    assert plugin.tree()["skills/deploy/run.sh"] == (b"text\n", HAS_MODES)
    assert not plugin.has("skills/deploy/notes.txt")


def test_an_example_that_looks_like_a_secret_can_be_allowed(project, plugin):
    project.spec("skills/deploy/example.md", f"{TOKEN}\n")
    assert "nothing here can go into a plugin" in export(project, plugin, status=2).err
    assert left_out(project, plugin, "--allow", ".agnostic-ai/skills/deploy") == {}
    assert plugin.holding(TOKEN) == ["skills/deploy/example.md"]


def test_a_conditional_rule_becomes_a_skill_with_its_condition(project, plugin):
    project.spec("rules/python.md", "---\nglobs: ['**/*.py']\n---\nTypes.\n")
    project.spec("rules/release.md", "---\nload: manual\n---\nTag.\n")
    export(project, plugin)
    assert "**/*.py" in plugin.frontmatter("skills/python/SKILL.md")["description"]
    assert plugin.frontmatter("skills/release/SKILL.md")["disable-model-invocation"]
    assert plugin.data("skills/release/agents/openai.yaml") == {"policy": {"allow_implicit_invocation": False}}


def test_a_path_to_a_skills_file_leads_into_the_plugin(project, plugin):
    project.spec("skills/deploy/SKILL.md", "Run .claude/skills/deploy/a.sh, not .claude/skills/other/b.sh\n")
    export(project, plugin)
    expected = "Run ${CLAUDE_PLUGIN_ROOT}/skills/deploy/a.sh, not .claude/skills/other/b.sh\n"
    assert plugin.read("skills/deploy/SKILL.md").endswith(expected)


def test_a_part_for_one_harness_reaches_that_one(project, plugin):
    project.spec("mcps/docs.yaml", "command: docs\ntarget: claude\n")
    project.spec("agents/helper.md", "---\ntarget: claude\npermissionMode: plan\n---\nHelp.\n")
    assert "`permissionMode` has no effect" in export(project, plugin).err
    assert list(plugin.data(".mcp.json")["mcpServers"]) == ["docs"]
    assert plugin.data(".codex-plugin/mcp.json") == {"mcpServers": {}}
    assert plugin.data(".github/plugin/plugin.json")["agents"] == []


@pytest.mark.parametrize(
    "command",
    [
        ".agnostic-ai/scripts/say.sh",
        "sh ./.agnostic-ai/scripts/say.sh",
        '"$CLAUDE_PROJECT_DIR"/.agnostic-ai/scripts/say.sh',
        '"${CLAUDE_PROJECT_DIR}/.agnostic-ai/scripts/say.sh"',
        "$CLAUDE_PROJECT_DIR/.claude/hooks/kept.sh",
        "sh '.agnostic-ai/scripts/say.sh'",
        'sh "$(git rev-parse --show-toplevel)/.claude/hooks/kept.sh"',
    ],
)
def test_a_hook_runs_the_plugins_script_at_the_root_of_another_project(project, plugin, tmp_path, command):
    project.spec("scripts/say.sh", "#!/bin/sh\npwd\n", 0o755)
    project.write(".claude/hooks/kept.sh", "#!/bin/sh\npwd\n", 0o755)
    project.spec("hooks/say.yaml", json.dumps({"on": "stop", "command": command}))
    export(project, plugin)
    other = Project(tmp_path / "other app")
    other.write("src/a", "")
    other.commit()
    (written,) = hook_commands(plugin.data("hooks/hooks.json"))
    assert other.shell(written, cwd="src", CLAUDE_PLUGIN_ROOT=str(plugin.root)).text == f"{other.root}\n"


def test_a_pack_is_exported_alone_by_its_name_or_its_folder(project, plugin, tmp_path):
    pack = Folder(tmp_path / "house")
    pack.write("skills/style.md", "Style.\n")
    pack.write("rules/always.md", "Always.\n")
    project.run("packs", "add", pack.root)
    assert "the pack house" in left_out(project, plugin, "--dry-run")
    assert plugin.tree() == {}
    assert left_out(project, plugin, "--pack", pack.root).keys() == {"rules/always.md"}
    by_folder = plugin.tree()
    export(project, plugin, "--pack", "house")
    assert plugin.tree() == by_folder
    assert [name for name in by_folder if name.startswith("skills/")] == ["skills/style/SKILL.md"]
    assert "a plugin already" in project.run("packs", "export", "out", "--pack", plugin.root, status=2).err


def test_a_file_that_no_export_wrote_stops_the_run(project, plugin):
    plugin.write("skills/deploy/SKILL.md", "Mine.\n")
    before = plugin.tree()
    assert "no export wrote it" in export(project, plugin, status=1).err
    assert plugin.tree() == before


def test_only_unedited_files_of_an_export_are_replaced_or_removed(project, plugin):
    old = project.spec("skills/old.md", "Old.\n")
    plugin.write("README.md", "Mine.\n")
    export(project, plugin)
    written = plugin.read("skills/old/SKILL.md")
    plugin.write("skills/old/SKILL.md", "Edited.\n")
    assert "edited" in export(project, plugin, status=1).err
    old.unlink()
    assert "edited" in export(project, plugin, status=1).err
    plugin.write("skills/old/SKILL.md", written.replace("\n", "\r\n").encode())
    export(project, plugin)
    assert not plugin.has("skills/old")
    assert plugin.read("README.md") == "Mine.\n"


def test_nothing_is_changed_outside_the_folder(project, plugin, tmp_path):
    outside = Folder(tmp_path / "outside")
    (plugin / "skills").symlink_to(outside.root)
    export(project, plugin, status=1)
    assert outside.tree() == {}
    plugin.write(RECORD, json.dumps({"version": 1, "about": {}, "files": {"../outside/a": []}}))
    assert "damaged" in export(project, plugin, status=2).err


@pytest.mark.parametrize(
    "arguments",
    [["."], [".."], [".agnostic-ai/out"], ["out", "--name", "A b"], ["out", "--version", "1"], ["out", "--pack", "x"]],
)
def test_bad_usage_writes_nothing(project, plugin, arguments):
    before = project.tree()
    project.run("packs", "export", *arguments, status=2)
    assert project.tree() == before
