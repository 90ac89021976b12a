"""What each vendor's program or documentation demands of servers, agents, rules and instruction files."""

import json

import pytest

CLINE = ".cline/data/settings/cline_mcp_settings.json"
WITH_VARIABLES = "command: x\nenv: {TOKEN: '${TOKEN}'}\n"
REMOTE = "url: https://example.com/mcp\nheaders: {Authorization: 'Bearer ${TOKEN}'}\n"


def at_home(home, target):
    home.write(".agnostic-ai/agnostic-ai.yaml", f"targets: [{target}]\n")


def test_kilo_gets_a_reference_only_in_its_user_file(project, home):
    project.manifest("kilo")
    at_home(home, "kilo")
    for folder in (project, home):
        folder.spec("mcps/db.yaml", WITH_VARIABLES)
    project.spec("mcps/args.yaml", "command: x\nargs: ['${TOKEN}']\n")
    assert "`env.TOKEN` is left out" in project.sync().err
    assert "{env:" not in project.read("kilo.jsonc")
    assert list(project.data("kilo.jsonc")["mcp"]) == ["db"]
    project.sync("--global")
    assert "{env:TOKEN}" in home.read(".config/kilo/kilo.jsonc")


def test_antigravity_takes_permissions_only_from_the_home(project, home):
    project.manifest("antigravity")
    at_home(home, "antigravity")
    for folder in (project, home):
        folder.spec("settings/s.yaml", "permissions: {deny: ['shell(git push:*)']}\n")
    assert "warning: antigravity: Antigravity cannot enforce `deny` for Bash(git push:*)" in project.sync().err
    assert not project.has(".antigravity")
    project.sync("--global")
    assert home.data(".gemini/antigravity-cli/settings.json") == {"permissions": {"deny": ["command(git push)"]}}


def test_what_cline_notes_in_a_servers_entry_is_no_edit_and_stays_with_its_address(project, home):
    at_home(home, "cline")
    home.spec("mcps/web.yaml", "url: https://example.com/a\n")
    project.sync("--global")
    entry = {"type": "streamableHttp", "url": "https://example.com/a"}
    assert home.data(CLINE) == {"mcpServers": {"web": entry}}
    home.write(CLINE, json.dumps({"mcpServers": {"web": entry | {"oauth": {"lastError": "401"}}}}))
    project.check("--global")
    home.spec("mcps/web.yaml", "url: https://example.com/a\nheaders: {X: y}\n")
    project.sync("--global")
    assert home.data(CLINE)["mcpServers"]["web"] == entry | {"headers": {"X": "y"}, "oauth": {"lastError": "401"}}
    home.spec("mcps/web.yaml", "url: https://example.com/b\n")
    project.sync("--global")
    assert "oauth" not in home.data(CLINE)["mcpServers"]["web"]


def test_continue_warns_that_its_cli_gets_no_servers(project):
    project.manifest("continue")
    project.spec("mcps/db.yaml", "command: x\n")
    assert "warning: continue: its CLI" in project.sync().err


def test_crush_gets_references_but_no_dollar_that_it_would_expand(project):
    project.manifest("crush")
    project.spec("mcps/db.yaml", "command: x\nenv: {A: '${A}', B: pa$word, C: '$(id)', D: '$${D}'}\n")
    warnings = project.sync().err
    assert project.data("crush.json")["mcp"]["db"]["env"] == {"A": "${A}"}
    assert all(f"`env.{key}` is left out" in warnings for key in "BCD")


def test_variables_reach_grok_and_vibe_and_servers_reach_openhands(project, home):
    project.manifest("grok, vibe")
    at_home(home, "openhands")
    project.spec("mcps/web.yaml", REMOTE)
    home.spec("mcps/db.yaml", "command: x\n")
    assert "warning" not in project.sync().err
    assert project.data(".grok/config.toml")["mcp_servers"]["web"]["headers"] == {"Authorization": "Bearer ${TOKEN}"}
    assert project.data(".vibe/config.toml")["mcp_servers"][0]["api_key_env"] == "TOKEN"
    project.sync("--global")
    assert home.data(".openhands/mcp.json") == {"mcpServers": {"db": {"transport": "stdio", "command": "x"}}}


def test_codex_gets_server_names_that_it_takes(project):
    project.manifest()
    names = ["Orders DB - Read Only", "a b", "a-b", "docs.io"]
    project.write(".mcp.json", json.dumps({"mcpServers": {name: {"command": name} for name in names}}))
    project.run("import", "claude")
    project.sync()
    servers = project.data(".codex/config.toml")["mcp_servers"]
    assert servers.keys() > {"Orders-DB-Read-Only", "a-b", "docs.io"}
    assert sorted(server["command"] for server in servers.values()) == names
    assert sorted(project.data(".mcp.json")["mcpServers"]) == names


def test_an_oauth_client_reaches_codex(project):
    project.manifest()
    chat = {"type": "http", "url": "https://example.com/mcp", "oauth": {"clientId": "123.456", "callbackPort": 1}}
    project.write(".mcp.json", json.dumps({"mcpServers": {"chat": chat}}))
    project.run("import", "claude")
    project.spec("mcps/other.yaml", "url: https://example.com/b\noauth: {clientId: '789.012', scopes: [a]}\n")
    assert "`oauth.scopes` has no effect in Codex" in project.sync("-v").text
    servers = project.data(".codex/config.toml")["mcp_servers"]
    assert [servers[name]["oauth"] for name in ("chat", "other")] == [
        {"client_id": "123.456"},
        {"client_id": "789.012"},
    ]
    assert project.data(".mcp.json")["mcpServers"]["chat"] == chat


def test_a_gemini_agent_holds_no_template_input(project):
    project.manifest("gemini, claude")
    project.spec("agents/a.md", "Run `git diff ${BASE} ${BASE}_old ${1}`.\n")
    project.sync()
    assert "git diff $BASE ${BASE-}_old ${1-}" in project.read(".gemini/agents/a.md")
    assert "git diff ${BASE} ${BASE}_old ${1}" in project.read(".claude/agents/a.md")


def test_a_vibe_agent_has_its_prompt_and_its_tools(project):
    project.manifest("vibe")
    project.spec("agents/a.md", "---\ntools: [read, 'mcp:db']\n---\nLook.\n")
    project.sync()
    agent = project.data(".vibe/agents/a.toml")
    assert (agent["instructions"], agent["enabled_tools"]) == ("Look.\n", ["read_file", "db_*"])


@pytest.mark.parametrize(
    ("target", "path", "limited", "unlimited"),
    [
        ("augment", ".augment/agents/{}.md", ["view", "launch-process"], None),
        ("cline", ".cline/agents/{}.yml", ["read_files", "run_commands"], None),
        ("codebuddy", ".codebuddy/agents/{}.md", ["Read", "Bash"], None),
        ("kimi", ".kimi-code/agents/{}.md", ["Read", "ReadMediaFile", "Bash"], None),
        ("kiro", ".kiro/agents/{}.md", ["read", "shell"], ["*"]),
        ("openhands", ".agents/agents/{}.md", ["terminal"], ["terminal", "file_editor", "task_tracker"]),
    ],
)
def test_an_agent_has_its_tools(project, target, path, limited, unlimited):
    project.manifest(target)
    project.spec("agents/a.md", "---\ntools: [read, shell]\n---\nText\n")
    project.spec("agents/b.md", "Text\n")
    assert "warning" not in project.sync().err
    assert [project.frontmatter(path.format(name)).get("tools") for name in "ab"] == [limited, unlimited]


@pytest.mark.parametrize(
    ("target", "path"), [("gemini", ".gemini/agents/a.md"), ("copilot", ".github/agents/a.agent.md")]
)
def test_a_denied_tool_is_not_granted_with_its_server(project, target, path):
    project.manifest(target)
    project.spec("agents/a.md", "---\ntools: [read, 'mcp:hub']\ndisallowedTools: ['mcp:hub/delete']\n---\nText\n")
    assert "cannot deny `mcp__hub__delete` alone" in project.sync().err
    assert not any("hub" in tool for tool in project.frontmatter(path)["tools"])


def test_a_kiro_rule_on_request_has_a_name(project):
    project.manifest("kiro")
    project.spec("rules/api.md", "---\nalwaysApply: false\ndescription: For APIs\n---\nText\n")
    project.sync()
    assert project.frontmatter(".kiro/steering/api.md") == {
        "inclusion": "auto",
        "name": "api",
        "description": "For APIs",
    }


def test_doctor_names_kimis_trust_step(project):
    project.manifest("kimi")
    project.spec("mcps/db.yaml", "command: x\n")
    project.sync()
    assert "start Kimi here and trust the folder" in project.run("doctor", "-v", status=None).text


@pytest.mark.parametrize("reader", ["cursor", "windsurf", "crush", "openhands", "augment"])
def test_claudes_instructions_move_out_of_the_way_of_a_harness_that_reads_them(project, reader):
    project.manifest(f"claude, {reader}", "builtins: [memory]")
    project.spec("AGNOSTIC_AI.md", "SHARED-TEXT\n")
    assert "instructions twice" not in project.sync("-v").text
    assert project.holding("SHARED-TEXT") == [".claude/CLAUDE.md", "AGENTS.md"]


@pytest.mark.parametrize(
    ("targets", "note"),
    [
        ("claude, grok", "loads both AGENTS.md and CLAUDE.md"),
        ("claude, copilot", "may load .claude/CLAUDE.md"),
        ("claude, copilot", "may load .claude/rules too"),
        ("claude, grok", "may load .claude/rules too"),
        ("cursor, crush", "may load .cursor/rules too"),
        ("cursor, windsurf", "`read_config_from` in .devin/config.json turns that off"),
    ],
)
def test_a_note_says_where_no_layout_loads_a_text_once(project, targets, note):
    project.manifest(targets)
    project.spec("AGNOSTIC_AI.md", "Text\n")
    project.spec("rules/typed.md", "---\nglobs: '*.ts'\n---\nTyped\n")
    assert note in project.sync("-v").text


def test_continue_lists_claudes_skill_and_gets_no_copy(project):
    project.manifest("claude, continue")
    project.spec("skills/deploy.md", "SKILL-TEXT\n")
    project.sync()
    assert project.holding("SKILL-TEXT") == [".claude/skills/deploy/SKILL.md"]


@pytest.mark.parametrize(("target", "is_cut"), [("hermes", False), ("openclaw", False), ("codex", True)])
def test_a_cap_is_counted_in_the_harnesses_own_unit(project, target, is_cut):
    project.manifest(target)
    project.spec("AGNOSTIC_AI.md", "語" * 15_000 + "\n")
    assert ("it cuts them at" in project.sync().err) == is_cut


KEPT = {
    "opencode.json": {
        "permission": {"read": {"*": "allow", "*.pem": "deny"}, "edit": {"*": "allow", "src/*.key": "deny"}}
    },
    ".cursor/cli.json": {
        "permissions": {"allow": ["Shell(git)", "Read(src/**)"], "deny": ["Read(.env)", "Shell(git:push*)"]}
    },
    ".claude/settings.json": {"permissions": {"deny": ["Write(dist/**)", "Read(./.env)"]}},
    ".qwen/settings.json": {"permissions": {"allow": ["Bash(ls)"], "deny": ["Read(.env)"]}},
    ".devin/config.json": {"permissions": {"allow": ["read"], "deny": ["Write(*.lock)", "Exec(rm)"]}},
    ".factory/settings.json": {"commandBlocklist": ["rm *", "git push"]},
    "kilo.jsonc": {"mcp": {"db": {"type": "local", "command": ["x"], "environment": {"A": "{env:A}"}}}},
    ".opencode/agents/a.md": "---\ndescription: D\npermission:\n  '*': deny\n  read: allow\n---\nText\n",
    ".gemini/agents/a.md": "---\nname: a\ndescription: D\n---\nAnswer ${query}.\n",
    ".kiro/agents/a.md": "---\nname: a\ndescription: D\n---\nText\n",
    ".kiro/agents/b.md": "---\nname: b\ndescription: D\ntools: ['@builtin']\n---\nText\n",
    ".kiro/steering/a.md": "---\ninclusion: auto\ndescription: D\n---\nText\n",
    ".kiro/steering/b.md": "---\ninclusion: auto\nname: api\ndescription: D\n---\nText\n",
}


@pytest.mark.parametrize("path", KEPT)
def test_a_tracked_file_keeps_its_bytes(project, path):
    text = KEPT[path] if isinstance(KEPT[path], str) else json.dumps(KEPT[path], indent=2) + "\n"
    project.write(path, text)
    project.commit()
    project.manifest("claude, cursor, opencode, qwen, windsurf, factory, kilo, gemini, kiro")
    project.run("import", "all")
    project.sync()
    assert project.read(path) == text
    project.check()


def test_doctor_gives_the_cost_of_a_second_copy_that_no_layout_avoids(project):
    project.manifest("claude, grok")
    project.spec("AGNOSTIC_AI.md", "Run the whole test suite before you commit a change to the parser.\n")
    project.sync()
    assert "tokens twice: AGENTS.md (again as CLAUDE.md)" in project.run("doctor", "-v").text
