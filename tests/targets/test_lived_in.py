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
    assert project.holding("REVIEW") == []
    assert project.holding("reviews/r.md") == ["AGENTS.md"]
    assert "AGENTS.md" not in project.read("CLAUDE.md")
    project.manifest("codex, opencode")
    project.write("CLAUDE.md", "MINE\n")
    project.sync()
    assert project.data("opencode.json")["instructions"] == ["CLAUDE.md"]


def test_gemini_in_a_moved_home_gets_its_own_skills(project, home, monkeypatch):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(home / "moved"))
    home.spec("agnostic-ai.yaml", "targets: [codex, gemini]\n")
    home.spec("skills/s.md", "SKILL\n")
    project.sync("--global")
    assert home.has("moved/.gemini/skills/s/SKILL.md")


def test_imports_follow_the_text_into_a_subfolder(project):
    project.manifest("claude, copilot")
    kept = "Ask @dana, use @pytest.fixture, @types/node, `see @a.md` and @~/mine.md."
    project.spec("AGNOSTIC_AI.md", f"See @docs/arch.md, @README and @package.json.\n{kept}\n")
    project.spec("rules/r.md", "@docs/rule.md\n")
    project.sync()
    assert f"See @../docs/arch.md, @../README and @../package.json.\n{kept}" in project.read(".claude/CLAUDE.md")
    assert "@../../docs/rule.md" in project.read(".claude/rules/r.md")


@pytest.mark.parametrize(("target", "file"), [("copilot", "CLAUDE.md"), ("qwen", "QWEN.md")])
def test_the_users_own_import_of_the_shared_file_is_a_duplicate(project, target, file):
    project.manifest(f"codex, {target}")
    project.write(file, "@AGENTS.md\n")
    project.spec("AGNOSTIC_AI.md", "@docs/a.md\n")
    [note] = [line for line in project.sync("-v").err.splitlines() if line.startswith(f"note: {target}")]
    assert "twice" in note


def test_codex_may_have_an_inline_table_over_several_lines(project):
    project.manifest("claude, codex")
    mine = '[mcp_servers.db]\ncommand = "db"\nenv = {\n  MODE = "slow",  # mine\n  PORT = "1",\n}\n'
    project.write(".codex/config.toml", mine)
    project.commit()
    project.spec("mcps/other.yaml", "command: other\n")
    project.run("import", "all")
    project.sync()
    project.check()
    assert project.read(".codex/config.toml").startswith(mine)
    assert project.data(".mcp.json")["mcpServers"]["db"]["env"] == {"MODE": "slow", "PORT": "1"}


def test_opencodes_commented_config_gets_no_second_file(project):
    project.manifest("opencode")
    mine = '{\n  // mine\n  "theme": "dark",\n}\n'
    project.write("opencode.jsonc", mine)
    server = project.spec("mcps/m.yaml", "command: SERVER\n")
    project.sync()
    project.check()
    assert project.holding("SERVER") == ["opencode.jsonc"]
    server.unlink()
    project.sync()
    assert project.read("opencode.jsonc") == mine


@pytest.mark.parametrize(
    ("variables", "file", "agents", "workspace"),
    [
        ({"OPENCLAW_WORKSPACE_DIR": "~/w"}, ".openclaw/openclaw.json", "{}", "w"),
        ({"OPENCLAW_WORKSPACE_DIR": "~/w"}, ".openclaw/openclaw.json", "{defaults: {workspace: '~/set'}}", "set"),
        ({"OPENCLAW_CONFIG_PATH": "~/claw.json5"}, "claw.json5", "{entries: {one: {workspace: '~/own'}}}", "own"),
        ({"OPENCLAW_PROFILE": "work"}, ".openclaw-work/openclaw.json", "{}", ".openclaw-work/workspace"),
        ({"OPENCLAW_HOME": "~/h"}, "h/.openclaw/openclaw.json", "{defaults: {workspace: '~/set'}}", "h/set"),
        ({"OPENCLAW_STATE_DIR": "~/s"}, "s/openclaw.json", "{}", "s/workspace"),
    ],
)
def test_openclaws_files_go_where_it_looks(project, home, monkeypatch, variables, file, agents, workspace):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    home.write(file, f"{{agents: {agents}, mask: 0x1F}}\n")
    home.spec("agnostic-ai.yaml", "targets: [openclaw]\n")
    home.spec("AGNOSTIC_AI.md", "TEXT\n")
    home.spec("mcps/m.yaml", "command: SERVER\n")
    project.sync("--global")
    project.check("--global")
    assert (home.holding("TEXT"), home.holding("SERVER")) == ([f"{workspace}/AGENTS.md"], [file])


def test_a_server_joins_ones_written_as_dotted_keys(project):
    mine = 'mcp_servers.a.command = "a"  # mine\nmodel = "m"\n\n[tui]\nx = 1\n'
    project.write(".codex/config.toml", mine)
    server = project.spec("mcps/n.yaml", "command: x\nenv: {A: b}\n")
    project.sync()
    servers = {"a": {"command": "a"}, "n": {"command": "x", "env": {"A": "b"}}}
    assert project.data(".codex/config.toml") == {"mcp_servers": servers, "model": "m", "tui": {"x": 1}}
    server.unlink()
    project.sync()
    assert project.read(".codex/config.toml") == mine
