"""A server's value that only says where its secret is must reach every harness with that meaning."""

import json

import pytest


def imported(repo, server):
    repo.manifest("claude, gemini")
    repo.write(".gemini/settings.json", json.dumps({"mcpServers": {"db": server}}))
    assert repo.run("import", "all", "--json").json["variables"] == []
    assert "secret" not in repo.sync().err
    return repo.data(".mcp.json")["mcpServers"]["db"]


@pytest.mark.parametrize("value", ["op://Private/db/token", "$(gh auth token)", "%DB_TOKEN%"])
def test_a_lookup_is_no_secret(repo, value):
    assert imported(repo, {"command": "op", "env": {"DB_TOKEN": value}})["env"] == {"DB_TOKEN": value}


def test_a_bare_variable_in_a_header_or_an_address_is_a_reference(repo):
    server = {"httpUrl": "https://example.com/?key=$DB_KEY&a=b", "headers": {"Authorization": "Bearer $DB_API_KEY"}}
    written = imported(repo, server)
    assert written["url"] == "https://example.com/?key=${DB_KEY}&a=b"
    assert written["headers"] == {"Authorization": "Bearer ${DB_API_KEY}"}


def test_a_bare_variable_in_a_script_is_left_to_the_shell(repo):
    written = imported(repo, {"command": "sh", "args": ["--token=$DB_API_KEY", "-c", "PORT=1; db --port=$PORT"]})
    assert written["args"] == ["--token=${DB_API_KEY}", "-c", "PORT=1; db --port=$PORT"]


def test_a_setting_that_looks_its_key_up_is_imported(repo):
    repo.write("opencode.json", json.dumps({"provider": {"main": {"options": {"apiKey": "{env:MAIN_API_KEY}"}}}}))
    assert "secret" not in repo.run("import", "opencode").err
    assert "{env:MAIN_API_KEY}" in repo.read(".agnostic-ai/settings/opencode.yaml")


def test_a_setting_about_a_models_tokens_is_no_secret(repo):
    repo.write(".codex/config.toml", 'model_auto_compact_token_limit_scope = "body_after_prefix"\n')
    assert "secret" not in repo.run("import", "codex").err
    assert "body_after_prefix" in repo.read(".agnostic-ai/settings/codex.yaml")


def with_token(letter):
    return json.dumps({"mcpServers": {"gh": {"command": "gh", "env": {"GITHUB_TOKEN": "ghp_" + letter * 36}}}})


def test_a_later_import_reuses_the_servers_variable(repo):
    for name, path in {"claude": ".mcp.json", "cursor": ".cursor/mcp.json"}.items():
        repo.write(path, with_token("a"))
        assert [each["name"] for each in repo.run("import", name, "--json").json["variables"]] == ["GITHUB_TOKEN"]
    assert "x-cursor" not in repo.read(".agnostic-ai/mcps/gh.yaml")


def test_a_variable_that_no_spec_reads_is_not_asked_for(repo):
    repo.write(".mcp.json", with_token("a"))
    repo.write(".cursor/mcp.json", with_token("b"))
    repo.manifest("claude, codex, cursor")
    repo.commit()
    assert [each["name"] for each in repo.run("import", "all", "--json").json["variables"]] == ["GITHUB_TOKEN"]
    repo.sync()
    source = repo.read(".agnostic-ai/mcps/gh.yaml")
    assert [each["name"] for each in repo.run("import", "all", "--json").json["variables"]] == ["GITHUB_TOKEN"]
    assert repo.read(".agnostic-ai/mcps/gh.yaml") == source
