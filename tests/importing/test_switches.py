"""What a harness's settings switch off does not start elsewhere."""

import json

import pytest

GEMINI, CLAUDE = ".gemini/settings.json", ".claude/settings.json"


def adopt(repo, path, settings, targets):
    repo.write(path, json.dumps(settings, indent=2) + "\n")
    repo.manifest(targets)
    repo.commit()
    said = repo.run("import", "all").text
    repo.sync()
    return said


@pytest.mark.parametrize("harness", ["gemini", "qwen"])
@pytest.mark.parametrize("switch", [{"excluded": ["off"]}, {"allowed": ["on"]}])
def test_a_server_that_a_list_keeps_off_stays_with_its_harness(repo, harness, switch):
    servers = {"on": {"command": "a"}, "off": {"command": "b"}}
    said = adopt(repo, f".{harness}/settings.json", {"mcpServers": servers, "mcp": switch}, f"claude, {harness}")
    assert list(repo.data(".mcp.json")["mcpServers"]) == ["on"]
    assert "so it goes to no harness that lacks it" in said


def test_a_server_that_one_harness_has_on_is_shared(repo):
    servers = {"mcpServers": {"db": {"command": "db"}}}
    repo.write(".qwen/settings.json", json.dumps(servers))
    said = adopt(
        repo, GEMINI, {"mcp": {"excluded": ["db"]}, "tools": {"exclude": []}, **servers}, "claude, gemini, qwen"
    )
    assert "is off" not in said and "limits" not in said
    assert list(repo.data(".mcp.json")["mcpServers"]) == ["db"]
    assert repo.data(GEMINI)["mcp"] == {"excluded": ["db"]}


@pytest.mark.parametrize("flags", [{"db_*": False}, {"db_drop*": False}, {"*": False, "docs_*": True}])
def test_a_server_with_tools_that_are_off_stays_with_its_harness(repo, flags):
    servers = {name: {"type": "local", "command": [name]} for name in ("db", "docs")}
    adopt(repo, "opencode.json", {"mcp": servers, "tools": flags}, "claude, opencode")
    assert list(repo.data(".mcp.json")["mcpServers"]) == ["docs"]


@pytest.mark.parametrize(
    ("path", "event", "switch", "is_shared"),
    [
        (GEMINI, "AfterAgent", {"hooksConfig": {"disabled": ["make deploy"]}}, False),
        (GEMINI, "AfterAgent", {"hooksConfig": {"enabled": False}}, False),
        (GEMINI, "AfterAgent", {"hooksConfig": {"disabled": ["other"]}}, True),
        (CLAUDE, "Stop", {"disableAllHooks": True}, False),
    ],
)
def test_a_hook_that_is_off_stays_with_its_harness(repo, path, event, switch, is_shared):
    hooks = {event: [{"hooks": [{"type": "command", "command": "make deploy"}]}]}
    adopt(repo, path, {"hooks": hooks, **switch}, "claude, codex, gemini")
    assert (".codex/hooks.json" in repo.holding("make deploy")) == is_shared
    assert path in repo.holding("make deploy")


@pytest.mark.parametrize(
    ("path", "tools", "named"),
    [(GEMINI, {"exclude": ["write_file"]}, "tools.exclude"), ("opencode.json", {"bash": False}, "tools")],
)
def test_a_limit_on_the_harnesss_own_tools_is_named(repo, path, tools, named):
    assert f"`{named}` limits " in adopt(repo, path, {"tools": tools}, "claude, gemini, opencode")


@pytest.mark.parametrize(("rules", "refused"), [('{"*": deny, "git diff*": allow}', "Bash"), ('{"rm *": ask}', None)])
def test_an_agents_patterns_are_named_and_a_general_denial_is_shared(repo, rules, refused):
    repo.write(".opencode/agents/rev.md", f"---\ndescription: Reviews\npermission:\n  bash: {rules}\n---\nReview.\n")
    before = repo.read(".opencode/agents/rev.md")
    assert "its rules for bash hold in OpenCode alone" in adopt(repo, "opencode.json", {}, "claude, opencode")
    assert repo.frontmatter(".claude/agents/rev.md").get("disallowedTools") == refused
    assert repo.read(".opencode/agents/rev.md") == before


def test_broken_settings_hide_no_other_broken_file(repo):
    repo.write(".mcp.json", json.dumps({"mcpServers": {"db": {"command": "db"}}}))
    broken = (CLAUDE, ".cursor/hooks.json", ".cursor/mcp.json")
    for path in broken:
        repo.write(path, '{"a": }')
    errors = repo.run("import", "all", status=2).err
    assert [errors.count(f"{path}:1: invalid JSON") for path in broken] == [1, 1, 1]
