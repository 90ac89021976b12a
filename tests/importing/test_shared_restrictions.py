"""A restriction that one harness had reaches the others, or sync warns that it does not."""

import json

import pytest

GEMINI, CODEX = ".gemini/settings.json", ".codex/config.toml"
SKILL = ".agents/skills/deploy"


def adopt(repo, targets):
    repo.manifest(targets)
    repo.commit()
    imported = repo.run("import", "all")
    return imported, repo.sync()


def server(repo, path=GEMINI, **more):
    repo.write(path, json.dumps({"mcpServers": {"db": {"command": "db", **more}}}, indent=2) + "\n")


@pytest.mark.parametrize(
    ("path", "key", "in_codex"),
    [
        (GEMINI, "excludeTools", "disabled_tools"),
        (GEMINI, "includeTools", "enabled_tools"),
        (".github/mcp.json", "tools", "enabled_tools"),
        (".factory/mcp.json", "disabledTools", "disabled_tools"),
    ],
)
def test_a_tool_filter_reaches_the_harnesses_that_have_one(repo, path, key, in_codex):
    server(repo, path, **{key: ["drop"]})
    before = repo.read(path)
    _, synced = adopt(repo, "codex, copilot, cursor, factory, gemini")
    assert repo.data(CODEX)["mcp_servers"]["db"][in_codex] == ["drop"]
    assert f"warning: cursor: `{in_codex}` has no effect" in synced.err
    assert repo.read(path) == before


def test_a_list_of_all_tools_is_no_filter(repo):
    server(repo, ".github/mcp.json", tools=["*"])
    adopt(repo, "codex, copilot")
    assert repo.data(CODEX)["mcp_servers"]["db"] == {"command": "db"}


def test_copilot_gets_the_allowed_tools(repo):
    server(repo, includeTools=["read"])
    adopt(repo, "copilot, gemini")
    assert repo.data(".github/mcp.json")["mcpServers"]["db"]["tools"] == ["read"]


@pytest.mark.parametrize(("gemini", "codex"), [({"excludeTools": ["drop"]}, ""), ({}, 'disabled_tools = ["drop"]\n')])
def test_a_harness_that_had_no_filter_gets_none(repo, gemini, codex):
    server(repo, **gemini)
    repo.write(CODEX, f'[mcp_servers.db]\ncommand = "db"\n{codex}')
    imported, _ = adopt(repo, "codex, factory, gemini")
    assert "keeps its own choice of tools" in imported.err
    assert not repo.git("diff", "--", GEMINI, CODEX)
    assert repo.data(".factory/mcp.json")["mcpServers"]["db"]["disabledTools"] == ["drop"]


@pytest.mark.parametrize("spelling", ["disabled_tools", "excludeTools"])
def test_an_edit_of_a_filter_goes_to_the_field_that_holds_it(project, spelling):
    project.manifest("codex, gemini")
    project.spec("mcps/db.yaml", f"command: db\n{spelling}: [drop]\n")
    project.sync()
    project.write(GEMINI, project.read(GEMINI).replace('"drop"', '"drop", "wipe"'))
    project.run("import", "gemini")
    assert project.data(".agnostic-ai/mcps/db.yaml") == {"command": "db", spelling: ["drop", "wipe"]}


def manual_skill(repo, sidecar="policy:\n  allow_implicit_invocation: false\n"):
    repo.write(f"{SKILL}/SKILL.md", "---\nname: deploy\ndescription: Deploy\n---\nDeploy it.\n")
    repo.write(f"{SKILL}/agents/openai.yaml", sidecar)


def test_a_skill_that_codex_never_starts_is_the_users_alone_elsewhere(repo):
    manual_skill(repo)
    _, synced = adopt(repo, "claude, codex, copilot")
    assert repo.frontmatter(".claude/skills/deploy/SKILL.md")["disable-model-invocation"] is True
    assert not repo.git("diff", "--", SKILL)
    assert f"warning: copilot: `disable-model-invocation` is lost: it reads {SKILL}" in synced.err


@pytest.mark.parametrize("sidecar", ["interface: {display_name: Deploy}\n", "policy: [\n"])
def test_another_sidecar_hides_nothing(repo, sidecar):
    manual_skill(repo, sidecar)
    adopt(repo, "claude, codex")
    assert "disable-model-invocation" not in repo.frontmatter(".claude/skills/deploy/SKILL.md")


@pytest.mark.parametrize(
    ("line", "is_lost"),
    [
        ("permissionMode: plan", True),
        ("hooks: {PreToolUse: [{hooks: [{type: command, command: check}]}]}", True),
        ("permissionMode: acceptEdits", False),
    ],
)
def test_sync_warns_of_an_agent_that_runs_without_its_restriction(repo, line, is_lost):
    repo.write(".claude/agents/plan.md", f"---\nname: plan\ndescription: Plans\n{line}\n---\nPlan.\n")
    _, synced = adopt(repo, "claude, codex, cursor")
    key = line.partition(":")[0]
    for target in ("codex", "cursor"):
        assert (f"warning: {target}: `{key}` has no effect" in synced.err) is is_lost
    assert not repo.git("diff", "--", ".claude")


def test_a_server_that_is_allowed_no_tool_gains_none_elsewhere(repo):
    repo.write(".codex/config.toml", '[mcp_servers.db]\ncommand = "db"\nenabled_tools = []\n')
    repo.manifest("claude, codex, gemini")
    repo.commit()
    repo.run("import", "all")
    assert "`enabled_tools` has no effect in Claude Code" in repo.sync().err
    assert repo.data(".gemini/settings.json")["mcpServers"]["db"]["includeTools"] == []


@pytest.mark.parametrize(
    ("line", "is_lost"),
    [
        ("enabled_tools: ['*']", False),
        ("includeTools: ['*', read]", False),
        ("tools: ['*']", False),
        ("disabled_tools: []", False),
        ("enabled_tools: [read]", True),
        ("tools: []", True),
        ("disabled_tools: ['*']", True),
    ],
)
def test_a_lost_filter_is_a_warning_only_if_it_held_a_tool_back(project, line, is_lost):
    project.manifest("claude")
    project.spec("mcps/db.yaml", f"command: db\n{line}\n")
    key = line.partition(":")[0]
    assert (f"warning: claude: `{key}` has no effect" in project.sync().err) is is_lost
