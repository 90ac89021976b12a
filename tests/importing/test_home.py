"""People keep their harnesses' user files in their dotfiles, so an import of the home leaves those as they are."""

import json
import shutil

import pytest
from support import Folder, hook_commands
from systems import needs_sh

FILES = {
    ".claude/rules/style.md": "Use tabs.\n",
    ".claude/rules/python.md": "---\npaths: ['**/*.py']\n---\nType everything.\n",
    ".claude/commands/git/commit.md": "---\nargument-hint: [message]\n---\nCommit $ARGUMENTS.\n",
    ".claude/agents/critic.md": "---\nname: critic\ndescription: 'Finds bugs'\ntools: Read\n---\nFind bugs.\n",
    ".claude/skills/ship/SKILL.md": "---\nname:   ship\ndescription: Ships\n---\nTag it.\n",
    ".claude/skills/ship/steps.md": "First build.\n",
    ".config/opencode/agent/plan.md": "---\ndescription: Plans\n---\nMake a plan.\n",
}
SCRIPT = "#!/bin/sh\necho ding\n"


def stop_hook(command):
    return json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}})


def adopt(repo, home, targets="claude, codex, opencode"):
    home.spec("agnostic-ai.yaml", f"targets: [{targets}]\n")
    result = repo.run("import", "all", "--global")
    repo.sync("--global")
    repo.check("--global")
    return result


def furnish(home, layout):
    """The files lie in the home itself, or in a folder of dotfiles with a link to each file or to each folder."""
    for name, text in FILES.items():
        if layout == "plain":
            home.write(name, text)
            continue
        home.write(f"dotfiles/{name}", text)
        linked = name
        if layout == "folders":
            linked = name.rpartition("/")[0]
        (home / linked).parent.mkdir(parents=True, exist_ok=True)
        if not home.has(linked):
            (home / linked).symlink_to(home / "dotfiles" / linked)


def second_machine(home, tmp_path, monkeypatch):
    other = Folder(tmp_path / "other home")
    shutil.copytree(home / ".agnostic-ai", other / ".agnostic-ai", ignore=shutil.ignore_patterns("local"))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(other.root))
    return other


@pytest.mark.parametrize("layout", ["plain", "files", "folders"])
def test_each_file_keeps_its_path_and_bytes(repo, home, layout):
    furnish(home, layout)
    before = home.outputs()
    adopt(repo, home)
    assert {name: home.read(name) for name in FILES} == FILES
    assert not home.has(".claude/commands/git-commit.md")
    assert not home.has(".claude/CLAUDE.md")
    assert not home.has(".config/opencode/agents/plan.md")
    assert not home.has(".config/opencode/skills/ship")
    assert "Use tabs." in home.read(".codex/AGENTS.md")
    assert "Tag it." in home.read(".agents/skills/ship/SKILL.md")
    repo.run("clean", "--global")
    assert home.outputs() == before


@pytest.mark.parametrize("layout", ["plain", "files", "folders"])
def test_a_change_of_the_spec_reaches_the_kept_file_and_back(repo, home, layout):
    furnish(home, layout)
    adopt(repo, home)
    spec, kept = ".agnostic-ai/commands/git-commit.md", ".claude/commands/git/commit.md"
    home.write(spec, home.read(spec).replace("Commit", "Record"))
    repo.sync("--global")
    assert home.read(kept) == FILES[kept].replace("Commit", "Record")
    home.write(kept, FILES[kept].replace("Commit", "Save"))
    repo.run("import", "all", "--global")
    assert "Save $ARGUMENTS." in home.read(spec)


@pytest.mark.parametrize("layout", ["plain", "files", "folders"])
def test_another_machine_gets_the_items_where_its_harnesses_look(repo, home, layout, tmp_path, monkeypatch):
    furnish(home, layout)
    adopt(repo, home)
    other = second_machine(home, tmp_path, monkeypatch)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(other / "moved"))
    repo.sync("--global")
    for name, text in FILES.items():
        assert other.read(name.replace(".claude/", "moved/")).endswith(text.splitlines()[-1] + "\n")
    assert not other.has("dotfiles") and not other.has(".claude")


def test_a_moved_folder_is_recorded_under_its_usual_name(repo, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / "moved"))
    home.write("moved/commands/git/commit.md", "Commit.\n")
    adopt(repo, home)
    assert home.frontmatter(".agnostic-ai/commands/git-commit.md")["places"] == {
        "claude": "~/.claude/commands/git/commit.md"
    }
    assert home.read("moved/commands/git/commit.md") == "Commit.\n"


def test_a_skill_that_is_linked_into_a_second_folder_stays_one_file(repo, home):
    text = "---\nname: ship\ndescription: Ships\n---\nTag it.\n"
    home.write(".agents/skills/ship/SKILL.md", text)
    (home / ".claude/skills").mkdir(parents=True)
    (home / ".claude/skills/ship").symlink_to("../../.agents/skills/ship")
    adopt(repo, home, "claude, codex")
    assert home.read(".claude/skills/ship/SKILL.md") == text
    assert (home / ".claude/skills/ship").is_symlink()
    assert home.frontmatter(".agnostic-ai/skills/ship/SKILL.md")["places"] == {
        "claude": "~/.claude/skills/ship/SKILL.md",
        "codex": "~/.agents/skills/ship/SKILL.md",
    }


def test_the_skills_in_codexs_own_folder_are_taken_but_not_its_bundled_ones(repo, home):
    home.write(".codex/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ships\n---\nTag it.\n")
    home.write(".codex/skills/.system/plan/SKILL.md", "---\nname: plan\ndescription: Plans\n---\nBundled.\n")
    adopt(repo, home, "claude, codex")
    assert home.holding("Tag it.") == [".claude/skills/ship/SKILL.md", ".codex/skills/ship/SKILL.md"]
    assert home.holding("Bundled.") == [".codex/skills/.system/plan/SKILL.md"]


@needs_sh
@pytest.mark.parametrize("folder", ["~", "$HOME", '"$HOME"', "{home}"])
def test_a_hook_keeps_its_command_and_its_script_reaches_the_source(repo, home, folder):
    command = folder.format(home=home.root.as_posix()) + "/.claude/hooks/ding.sh"
    home.write(".claude/hooks/ding.sh", SCRIPT, 0o755)
    home.write(".claude/settings.json", stop_hook(command))
    adopt(repo, home, "claude, codex")
    assert hook_commands(home.data(".claude/settings.json")) == [command]
    home.spec("scripts/ding.sh", home.read(".agnostic-ai/scripts/ding.sh").replace("ding", "dong"))
    repo.sync("--global")
    for file in (".claude/settings.json", ".codex/hooks.json"):
        [written] = hook_commands(home.data(file))
        assert repo.shell(written).out == "dong\n"


@needs_sh
def test_a_kept_hook_runs_on_another_machine(repo, home, tmp_path, monkeypatch):
    home.write(".claude/hooks/ding.sh", SCRIPT, 0o755)
    home.write(".claude/settings.json", stop_hook("~/.claude/hooks/ding.sh"))
    adopt(repo, home, "claude")
    other = second_machine(home, tmp_path, monkeypatch)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(other / "moved"))
    repo.sync("--global")
    [command] = hook_commands(other.data("moved/settings.json"))
    assert repo.shell(command).out == "ding\n"


def test_a_server_keeps_its_spelling(repo, home):
    text = '{"numStartups": 7, "mcpServers": {"db": {"command": "db", "args": [], "env": {}}}}'
    home.write(".claude.json", text)
    adopt(repo, home)
    assert home.read(".claude.json") == text
    assert home.data(".codex/config.toml")["mcp_servers"]["db"]["command"] == "db"


@pytest.mark.parametrize("layout", ["plain", "linked"])
@pytest.mark.parametrize("line", ["@~/.codex/AGENTS.md", "@../.codex/AGENTS.md"])
def test_an_import_of_another_harnesses_instructions_does_not_double_them(repo, home, line, layout):
    home.write(".codex/AGENTS.md", "Answer briefly.\n")
    home.write(".claude/CLAUDE.md", f"{line}\n\nPrefer subagents.\n")
    if layout == "linked":
        (home / ".claude/CLAUDE.md").rename(home / "claude.md")
        (home / ".claude/CLAUDE.md").symlink_to(home / "claude.md")
    adopt(repo, home)
    assert "AGENTS.md" not in home.read(".claude/CLAUDE.md")
    assert home.read(".claude/CLAUDE.md").count("Answer briefly.") == 1


def test_an_import_of_a_neighbour_leads_to_it_from_every_harnesses_folder(repo, home):
    home.write(".claude/TOOLS.md", "Use rg.\n")
    home.write(".claude/CLAUDE.md", "Be kind.\n\n@TOOLS.md\n")
    adopt(repo, home)
    for file in (".claude/CLAUDE.md", ".codex/AGENTS.md"):
        assert "\n@~/.claude/TOOLS.md\n" in home.read(file)


def test_tidy_lists_the_files_that_then_move(repo, home):
    furnish(home, "plain")
    adopt(repo, home)
    moved = repo.run("import", "--tidy", "--global", "--json").json["moved"]
    assert moved == ["~/.claude/commands/git/commit.md", "~/.claude/rules/style.md", "~/.config/opencode/agent/plan.md"]
    repo.sync("--global")
    assert not any(home.has(name.removeprefix("~/")) for name in moved)
    assert "Use tabs." in home.read(".claude/CLAUDE.md")
    assert home.has(".claude/commands/git-commit.md")


def test_each_level_ignores_the_places_of_the_other(repo, home):
    text = "---\nplaces:\n  claude: [.claude/commands/a/go.md, ~/.claude/commands/b/go.md]\n---\nGo.\n"
    repo.manifest("claude")
    repo.spec("commands/go.md", text)
    repo.sync()
    assert repo.holding("Go.") == [".claude/commands/a/go.md"]
    assert home.holding("Go.") == []
    home.spec("agnostic-ai.yaml", "targets: [claude]\n")
    home.spec("commands/go.md", text)
    repo.sync("--global")
    assert home.holding("Go.") == [".claude/commands/b/go.md"]


def test_a_place_outside_the_harnesses_folders_is_not_written(repo, home):
    home.spec("agnostic-ai.yaml", "targets: [claude]\n")
    home.spec("commands/go.md", "---\nplaces: {claude: ~/.profile}\n---\nGo.\n")
    repo.sync("--global")
    assert home.holding("Go.") == [".claude/commands/go.md"]


def test_a_linked_program_is_reported_as_one(repo, home):
    home.write("dotfiles/bell.js", "export default {}\n")
    (home / ".config/opencode/plugins").mkdir(parents=True)
    (home / ".config/opencode/plugins/bell.js").symlink_to(home / "dotfiles/bell.js")
    assert "a program for OpenCode alone" in adopt(repo, home).err


def test_each_edit_of_a_kept_server_is_taken_back(repo, home):
    text = '[mcp_servers.db]\nargs = []\ncommand = "db"\nenv = { VERSION = "1" }\n'
    home.write(".codex/config.toml", text)
    adopt(repo, home, "claude, codex")
    for version in ("2", "3"):
        home.write(".codex/config.toml", text.replace("1", version))
        adopt(repo, home, "claude, codex")
        assert home.read(".codex/config.toml") == text.replace("1", version)
        assert home.data(".claude.json")["mcpServers"]["db"]["env"] == {"VERSION": version}


def test_what_came_with_a_harness_reaches_no_other(repo, home):
    theirs = {
        ".factory/droids/scrutiny-feature-reviewer.md": "---\nname: scrutiny-feature-reviewer\n---\nBUNDLED\n",
        ".hermes/skills/media/gifs/SKILL.md": "---\nname: gif-search\ndescription: Finds\n---\nBUNDLED\n",
        ".openclaw/workspace/AGENTS.md": "BUNDLED\n\nTone belongs in `SOUL.md`.\n",
    }
    for name, text in theirs.items():
        home.write(name, text)
    home.write(".hermes/skills/.bundled_manifest", "gif-search:0123\n")
    home.write(".hermes/skills/media/crop/SKILL.md", "---\nname: crop\ndescription: Crops\n---\nMine.\n")
    home.write(".claude/CLAUDE.md", "Be kind.\n")
    for _ in range(2):
        said = adopt(repo, home, "claude, factory, hermes, openclaw").err
        assert "it comes with Hermes" in said and "it comes with Factory" in said and "OpenClaw's own files" in said
        assert home.holding("BUNDLED") == sorted(theirs)
    assert ".claude/skills/crop/SKILL.md" in home.holding("Mine.")
    assert "Be kind." in home.read(".openclaw/workspace/AGENTS.md")
    assert "reaches only" not in repo.run("doctor", "--global", status=None).text
