"""OpenCode and Kilo lay further settings files over their own, and many projects keep all in one of those."""

import json

import pytest
from importing.test_kept_entries import LOCAL, adopt

FILES = [
    ("opencode", ".opencode/opencode.json"),
    ("opencode", ".opencode/opencode.jsonc"),
    ("kilo", ".kilo/kilo.jsonc"),
    ("kilo", ".kilocode/kilo.json"),
]


def servers_of(repo, target):
    [load] = [load for load in repo.run("doctor", "--json", status=None).json["harnesses"] if load["target"] == target]
    return [(item["name"], item["path"]) for item in load["items"] if item["kind"] == "mcps"]


@pytest.mark.parametrize(("target", "path"), [*FILES, ("kilo", "kilo.json")])
def test_its_servers_and_restrictions_reach_another_harness(repo, target, path):
    settings = {"mcp": {"db": LOCAL}, "permission": {"bash": {"rm *": "deny"}}}
    adopt(repo, {path: settings}, f"claude, {target}")
    assert repo.data(".mcp.json")["mcpServers"]["db"]["args"] == ["--fast"]
    assert repo.data(".claude/settings.json")["permissions"] == {"deny": ["Bash(rm:*)"]}
    assert sorted(repo.holding("--fast")) == sorted([".mcp.json", path])
    assert servers_of(repo, target) == [("db", path)]


@pytest.mark.parametrize(("target", "path"), FILES)
def test_a_change_of_the_spec_reaches_the_kept_server(repo, target, path):
    adopt(repo, {path: {"mcp": {"db": LOCAL}, "theme": "dark"}}, target)
    repo.commit()
    clone = repo.clone()
    clone.spec("mcps/db.yaml", clone.read(".agnostic-ai/mcps/db.yaml").replace("--fast", "--slow"))
    clone.sync()
    assert clone.holding("--slow") == [path]
    assert clone.holding("--fast") == []
    (clone / ".agnostic-ai/mcps/db.yaml").unlink()
    clone.sync()
    assert clone.holding("--slow") == []
    assert clone.data(path)["theme"] == "dark"


def test_the_file_for_grants_is_personal_while_git_does_not_track_it(repo):
    repo.manifest("claude, opencode")
    repo.commit()
    repo.write(".opencode/opencode.json", json.dumps({"mcp": {"db": LOCAL}}))
    assert ".opencode/opencode.json: it is personal" in repo.run("import", "all").err
    assert not repo.has(".agnostic-ai/mcps")


@pytest.mark.parametrize(("target", "path"), FILES)
def test_a_restriction_joins_the_teams_rules_in_that_file(repo, target, path):
    claude = {"permissions": {"deny": ["Bash(rm:*)", "Bash(sudo:*)"]}}
    theirs = {"permission": {"*": "ask", "bash": {"*": "allow", "rm *": "deny"}}}
    adopt(repo, {path: theirs, ".claude/settings.json": claude}, f"claude, {target}")
    permission = repo.data(path)["permission"]
    assert list(permission) == ["*", "bash"]
    assert list(permission["bash"].items()) == [("*", "allow"), ("rm *", "deny"), ("sudo *", "deny")]
    assert sorted(repo.holding('"permission"')) == [path]
    repo.commit()
    assert "loosens" not in repo.clone().check().err
    repo.run("clean")
    assert repo.data(path) == theirs


def test_the_rules_of_both_files_stay_where_they_are(repo):
    files = {
        "opencode.json": {"permission": {"webfetch": "deny"}},
        ".opencode/opencode.json": {"permission": {"bash": {"rm *": "deny"}}},
    }
    adopt(repo, files, "claude, opencode")
    assert repo.git("diff", "HEAD") == ""
    assert sorted(repo.data(".claude/settings.json")["permissions"]["deny"]) == ["Bash(rm:*)", "WebFetch"]


@pytest.mark.parametrize(("target", "path"), FILES)
@pytest.mark.parametrize(
    ("permission", "is_loosened"),
    [
        ({"bash": "allow"}, True),
        ({"*": "ask"}, True),
        ({"bash": {"*": "allow", "rm *": "deny"}}, True),
        ({"bash": {"rm *": "deny"}}, False),
        ({"bash": {"git *": "allow"}, "edit": "allow"}, False),
    ],
)
def test_sync_warns_if_one_users_file_loosens_a_restriction(project, target, path, permission, is_loosened):
    project.manifest(target)
    project.commit()
    project.write(path, json.dumps({"permission": permission}))
    project.spec("settings/s.yaml", "permissions: {deny: ['shell(rm *)']}\n")
    assert ("comes later in its settings, and loosens `deny`" in project.sync().err) == is_loosened
    assert project.data(path) == {"permission": permission}


def test_no_grant_changes_the_order_of_the_rules_in_a_later_file(project):
    project.manifest("opencode", "builtins: [memory]")
    project.write(".opencode/opencode.jsonc", '{"permission": {"*": "allow", "edit": "deny"}}')
    project.commit()
    project.sync()
    assert project.holding('"permission"') == [".opencode/opencode.jsonc"]


def test_in_the_home_a_restriction_joins_the_rules_of_the_commented_twin(project, home):
    twin = ".config/opencode/opencode.jsonc"
    home.write(".config/opencode/opencode.json", '{"theme": "dark"}')
    home.write(twin, '{"permission": {"bash": {"*": "allow"}}}')
    home.write(".claude/settings.json", '{"permissions": {"deny": ["Bash(rm:*)"]}}')
    project.run("import", "all", "--global")
    project.sync("--global")
    project.check("--global")
    assert list(home.data(twin)["permission"]["bash"].items()) == [("*", "allow"), ("rm *", "deny")]


def test_a_broken_one_does_not_stop_sync(project):
    project.manifest("kilo")
    project.write(".kilo/kilo.json", "{broken")
    project.spec("mcps/db.yaml", "command: SERVER\n")
    project.sync()
    assert project.holding("SERVER") == ["kilo.jsonc"]
