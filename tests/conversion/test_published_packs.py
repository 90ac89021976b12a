"""Plugins, marketplaces and skills as they are published, through `packs add`."""

import json
import shlex
import shutil

import pytest
import yaml
from support import Folder, hook_commands
from systems import HAS_MODES

LOCK = "agnostic.packs.lock"
SHOW = '#!/bin/sh\nprintf "%s|" "$(cat "$CLAUDE_PLUGIN_ROOT/lib/word.txt")" "$PWD" "$HOME_OF" "$@" >>"$LOG"\n'


def put(folder, name, data):
    folder.write(name, json.dumps(data))


def skill(folder, path, name, body="TEXT"):
    folder.write(f"{path}/SKILL.md", f"---\nname: {name}\ndescription: Use for {name}: always\n---\n{body} of {name}\n")


def claude_hooks(*commands, event="SessionStart", **more):
    return {"hooks": {event: [{"hooks": [{"type": "command", "command": each, **more} for each in commands]}]}}


def fill_plugin(folder):
    put(folder, ".claude-plugin/plugin.json", {"name": "demo", "license": "MIT"})
    skill(folder, "skills/greet", "greet", "Run ${CLAUDE_PLUGIN_ROOT}/scripts/show.sh")
    folder.write("commands/ship.md", "---\ndescription: Ship\n---\nSHIP $ARGUMENTS !`git status`\n")
    folder.write("agents/critic.md", "---\nname: critic\ndescription: Judge\ntools: Read\nmodel: opus\n---\nCRITIC\n")
    put(folder, "hooks/hooks.json", claude_hooks("${CLAUDE_PLUGIN_ROOT}/scripts/show.sh hook"))
    server = {"command": "${CLAUDE_PLUGIN_ROOT}/scripts/show.sh", "args": ["a $b", "${TOKEN}"]}
    put(folder, ".mcp.json", {"docs": server | {"env": {"HOME_OF": "${CLAUDE_PLUGIN_ROOT}/lib"}}})
    folder.write("scripts/show.sh", SHOW, 0o755)
    folder.write("lib/word.txt", "WORD")
    folder.write("CLAUDE.md", "FOR-AUTHORS\n")
    return folder


@pytest.fixture
def plugin(tmp_path):
    folder = fill_plugin(Folder(tmp_path / "demo"))
    folder.commit()
    return folder


@pytest.fixture
def hub(tmp_path, home):
    """Git finds each address on GitHub in this folder."""
    folder = Folder(tmp_path / "hub")
    home.write(".gitconfig", f'[url "{folder.root.as_uri()}/"]\n\tinsteadOf = https://github.com/\n')
    return folder


@pytest.fixture
def market(hub):
    other = Folder(hub / "acme/other")
    skill(other, "inner/skills/far", "far")
    other.commit()
    folder = Folder(hub / "acme/market")
    fill_plugin(Folder(folder / "plugins/demo"))
    skill(folder, "loose/one", "one")
    skill(folder, "loose/two", "two")
    entries = [
        {"name": "demo", "source": "./plugins/demo", "description": "A demonstration"},
        {"name": "first", "source": "./", "strict": False, "skills": ["./loose/one"]},
        {"name": "far", "source": {"source": "git-subdir", "url": "acme/other", "path": "inner"}},
        {"name": "up", "source": "../other"},
        {"name": "near", "source": {"source": "url", "url": other.root.as_uri()}},
        {"name": "npm", "source": {"source": "npm", "package": "x"}},
    ]
    put(folder, ".claude-plugin/marketplace.json", {"name": "market", "plugins": entries})
    folder.commit()
    return folder


def logged(project, command, log, cwd=".", **variables):
    log.unlink(missing_ok=True)
    result = project.shell(command, "{}", cwd=cwd, LOG=str(log), **variables)
    assert result.status == 0, result
    return log.read_text().split("|")[:-1]


def server_line(entry):
    return shlex.join([entry["command"], *entry["args"]])


def test_a_plugin_runs_in_a_fresh_clone_with_a_space_and_from_a_subfolder(project, plugin, tmp_path):
    project.manifest("claude, codex, gemini, cursor")
    project.run("packs", "add", plugin.root.as_uri())
    project.sync()
    project.write("src/a.txt", "a")
    project.commit()
    clone, log = project.clone("my clone"), tmp_path / "log"
    for file in (".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json", ".cursor/hooks.json"):
        (command,) = hook_commands(clone.data(file)["hooks"])
        assert "${CLAUDE_PLUGIN_ROOT}" not in command
        roots = {f"{file.split('/')[0][1:].upper()}_PROJECT_DIR": str(clone.root)}
        assert logged(clone, command, log, "src", **roots)[::3] == ["WORD", "hook"]
    lib = str(clone / ".agents/packs/demo/lib")
    for entry in (clone.data(".mcp.json")["mcpServers"], clone.data(".codex/config.toml")["mcp_servers"]):
        assert logged(clone, server_line(entry["docs"]), log, "src", TOKEN="t")[2:] == [lib, "a $b", "t"]
    assert clone.data(".codex/config.toml")["mcp_servers"]["docs"]["env_vars"] == ["TOKEN"]
    assert "Run .agents/packs/demo/scripts/show.sh" in clone.read(".claude/skills/greet/SKILL.md")
    assert clone.frontmatter(".claude/agents/critic.md")["model"] == "opus"
    assert "opus" not in clone.read(".codex/agents/critic.toml")
    assert "{{args}}" in clone.read(".gemini/commands/ship.toml")
    assert not clone.holding("FOR-AUTHORS")
    clone.check()
    clone.sync()
    assert clone.git("status", "--porcelain") == ""
    clone.check("--against", "HEAD")


def test_the_preview_names_what_runs_and_what_is_left_out(project, plugin, tmp_path, monkeypatch):
    monkeypatch.setenv("LOG", str(tmp_path / "log"))
    plugin.write("skills/greet/notes.md", "fine\nsee\u202ethis\n")
    plugin.write("output-styles/terse.md", "Terse\n")
    plugin.write("agents/broken.md", "---\ndescription: It has no text\n---\n")
    put(plugin, ".lsp.json", {})
    plugin.commit()
    before = project.tree()
    shown = project.run("packs", "add", plugin.root, "--dry-run").out
    assert project.tree() == before
    expected = ("Licence: MIT", "scripts/show.sh hook", "git status", "skills/greet/notes.md:2", "U+202E", "tokens")
    assert [text for text in expected if text not in shown] == []
    (pack,) = project.run("packs", "add", plugin.root, "--json").json["packs"]
    assert {each["part"] for each in pack["left_out"]} == {".lsp.json", "output-styles", "agents/broken.md"}
    assert 10 < pack["tokens"] < 30
    project.sync()
    assert not (tmp_path / "log").exists()


def test_remove_leaves_nothing(project, plugin):
    project.sync()
    before = project.tree((".agnostic-ai/local/",))
    project.run("packs", "add", plugin.root)
    project.sync()
    project.run("packs", "remove", "demo")
    project.sync()
    assert project.tree((".agnostic-ai/local/",)) == before


def test_a_marketplace_lists_and_the_lock_remembers(project, market):
    assert "--plugin" in project.run("packs", "add", "acme/market", status=2).err
    assert "A demonstration" in project.run("packs", "add", "acme/market", "--list").out
    assert "commands/ship" in project.run("packs", "add", "acme/market", "--list", "--plugin", "demo").out
    assert not project.has(LOCK)
    project.run("packs", "add", "acme/market", "--plugin", "first", "--plugin", "far")
    project.sync()
    assert sorted(path.name for path in (project / ".claude/skills").iterdir()) == ["far", "one"]
    project.commit()
    other = Folder(market.root.parent / "other")
    skill(other, "inner/skills/far", "far", "NEWER")
    other.commit()
    skill(market, "loose/two", "two", "NEWER")
    market.commit()
    clone = project.clone()
    clone.check()
    packs = clone.run("packs", "outdated", "--json", status=1).json["packs"]
    assert {pack["name"]: pack["behind"] for pack in packs} == {"first": False, "far": True}
    clone.run("packs", "update")
    clone.run("packs", "outdated")
    clone.sync()
    assert clone.holding("NEWER of far") and not clone.holding("of two")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--plugin", "dmeo"], "did you mean `demo`"),
        (["--skill", "gret"], "did you mean `greet`"),
        (["--plugin", "up"], "not a folder inside"),
        (["--plugin", "near"], "not the address of a remote repository"),
        (["--plugin", "npm"], "neither a folder nor a git repository"),
        (["--plugin", "demo", "--plugin", "up"], "not a folder inside"),
    ],
)
def test_a_bad_choice_changes_nothing(project, market, flags, message):
    before = project.tree()
    assert message in project.run("packs", "add", "acme/market", *flags, status=2).err
    assert project.tree() == before


def test_a_chosen_skill_brings_its_plugins_files_and_no_hook(project, market):
    project.run("packs", "add", "acme/market", "--skill", "greet")
    project.sync()
    assert project.has(".agents/packs/demo/scripts/show.sh")
    assert not project.has(".mcp.json") and not project.has(".claude/settings.json")


def test_skills_are_chosen_one_after_another(project, hub):
    folder = Folder(hub / "acme/skills")
    for path, name in (
        ("skills/.curated/a", "a"),
        ("skills/group/b-folder", "b"),
        ("skills/c", "c"),
        ("template", "t"),
    ):
        skill(folder, path, name)
    folder.write("skills/README.md", "ABOUT\n")
    folder.commit()
    items = project.run("packs", "add", "acme/skills", "--dry-run", "--json").json["packs"][0]["items"]
    assert [item["name"] for item in items] == ["a", "b", "c"]
    project.run("packs", "add", "acme/skills", "--skill", "a")
    project.run("packs", "add", "acme/skills", "--skill", "b")
    (pin,) = yaml.safe_load(project.read(LOCK))["packs"]
    assert (pin["name"], pin["source"], pin["skills"]) == ("acme-skills", "https://github.com/acme/skills", ["a", "b"])
    project.sync()
    assert project.holding("of a") and project.holding("of b") and not project.holding("of c")


def test_a_folder_wins_over_github_and_may_be_one_skill(project):
    skill(project, "acme/lone", "lone")
    project.write("acme/lone/scripts/run.sh", "#!/bin/sh\n", 0o755)
    project.write("acme/lone/private.txt", "PRIVATE\n")
    project.write(".gitignore", "private.txt\n")
    project.commit()
    project.run("packs", "add", "acme/lone")
    project.sync()
    assert project.tree()[".claude/skills/lone/scripts/run.sh"][1] == HAS_MODES
    assert not project.has(".claude/skills/lone/private.txt")


def test_a_pack_of_our_layout_keeps_the_first_lock_format(project, tmp_path):
    folder = Folder(tmp_path / "house")
    folder.write("skills/a/SKILL.md", "---\ndescription: A\ntarget: codex\n---\nONLY-CODEX\n")
    project.run("packs", "add", folder.root)
    project.sync()
    assert yaml.safe_load(project.read(LOCK))["version"] == 1
    assert project.holding("ONLY-CODEX") == [".agents/skills/a/SKILL.md"]


def test_an_agent_plugins_server_starts_in_its_root_and_expands_nothing_else(project, tmp_path):
    folder = Folder(tmp_path / "open")
    put(
        folder, "plugin.json", {"$schema": "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json", "name": "open"}
    )
    local = {"type": "stdio", "command": "./show.sh", "args": ["${TOKEN}", "${PLUGIN_DATA}"]}
    servers = {"local": local, "web": {"type": "streamable-http", "url": "https://example.com/mcp"}, "bad": {}}
    put(folder, "mcp.json", {"$schema": "x", "mcpServers": servers | {"out": {"command": "../x"}}})
    folder.write("show.sh", SHOW, 0o755)
    folder.write("lib/word.txt", "WORD")
    folder.write("com.example.tool/hooks.json", "{}")
    shown = project.run("packs", "add", folder.root).out
    assert all(text in shown.partition("Left out")[2] for text in ("`bad`", "`out`", "com.example.tool"))
    project.sync()
    written = project.data(".mcp.json")["mcpServers"]
    assert written.keys() == {"local", "web"} and written["web"]["type"] == "http"
    _, cwd, _, literal, data = logged(project, server_line(written["local"]), tmp_path / "log", TOKEN="t")
    assert (cwd, literal) == (str(project / ".agents/packs/open"), "${TOKEN}")
    assert (tmp_path / data).is_dir()


VENDORS = {
    "codex": {
        ".codex-plugin/plugin.json": {
            "name": "p",
            "skills": "./skills/",
            "hooks": "./h.json",
            "mcpServers": "./m.json",
        },
        ".agents/plugins/marketplace.json": {"plugins": [{"name": "p", "source": {"source": "local", "path": "./"}}]},
        "h.json": claude_hooks("sh ${PLUGIN_ROOT}/go.sh"),
        "m.json": {"mcpServers": {"docs": {"command": "sh", "args": ["./go.sh"], "cwd": "."}}},
        "commands/say.md": "PROMPT",
    },
    "copilot": {
        ".github/plugin/plugin.json": {"name": "p"},
        "hooks.json": {"version": 1, "hooks": {"sessionStart": [{"type": "command", "bash": "sh ./go.sh"}]}},
        ".mcp.json": {"mcpServers": {"docs": {"command": "sh", "args": ["${PLUGIN_ROOT}/go.sh"]}}},
        "agents/say.agent.md": "---\ndescription: Say\n---\nPROMPT",
    },
    "cursor": {
        ".cursor-plugin/plugin.json": {"name": "p", "hooks": "./h.json"},
        "h.json": {"version": 1, "hooks": {"sessionStart": [{"command": "sh ./go.sh"}]}},
        "mcp.json": {"mcpServers": {"docs": {"command": "sh", "args": ["${CURSOR_PLUGIN_ROOT}/go.sh"]}}},
        "rules/say.mdc": "---\nglobs: *.py\n---\nPROMPT",
    },
    "gemini": {
        "gemini-extension.json": {"mcpServers": {"docs": {"command": "sh", "args": ["${extensionPath}${/}go.sh"]}}},
        "hooks/hooks.json": claude_hooks("sh ${extensionPath}/go.sh"),
        "commands/git/say.toml": 'prompt = "PROMPT {{args}}"',
        "GEMINI.md": "@./more.md\n@../outside.md\n",
        "more.md": "CONTEXT",
    },
}


@pytest.mark.parametrize("vendor", VENDORS)
def test_another_vendors_plugin_reaches_claude(project, tmp_path, vendor):
    folder, log = Folder(tmp_path / "p"), tmp_path / "log"
    for name, content in VENDORS[vendor].items():
        folder.write(name, content if isinstance(content, str) else json.dumps(content))
    skill(folder, "skills/s", "s")
    folder.write("go.sh", 'printf "went|" >>"$LOG"\n')
    project.run("packs", "add", folder.root)
    project.sync()
    assert any(path.startswith(".claude/") for path in project.holding("PROMPT"))
    assert project.has(".claude/skills/s/SKILL.md")
    (command,) = hook_commands(project.data(".claude/settings.json"))
    assert logged(project, command, log, CLAUDE_PROJECT_DIR=str(project.root)) == ["went"]
    assert logged(project, server_line(project.data(".mcp.json")["mcpServers"]["docs"]), log) == ["went"]
    if vendor == "gemini":
        assert "CONTEXT" in project.read("AGENTS.md") and "outside" not in project.read("AGENTS.md")


def test_hooks_that_differ_only_in_their_condition_all_arrive(project, plugin):
    handlers = [{"type": "command", "command": "check", "if": f"Bash(git {verb}:*)"} for verb in ("push", "commit")]
    put(plugin, "hooks/hooks.json", {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": handlers}]}})
    plugin.commit()
    assert "obey `if`" in project.run("packs", "add", plugin.root).out
    project.sync()
    assert project.read(".claude/settings.json").count('"if"') == 2
    assert not project.has(".codex/hooks.json")


def test_no_path_leaves_the_plugin(project, plugin, home):
    put(plugin, ".claude-plugin/plugin.json", {"name": "demo", "commands": ["../private.md"]})
    put(plugin, "hooks/hooks.json", claude_hooks("sh ${CLAUDE_PLUGIN_ROOT}/../../x.sh"))
    (plugin / "lib/link.txt").symlink_to(home.write("private.md", "PRIVATE"))
    plugin.write("lib/.env", "PRIVATE=1\n")
    plugin.commit()
    (pack,) = project.run("packs", "add", plugin.root, "--json").json["packs"]
    assert len([each for each in pack["left_out"] if "leads out" in each["why"]]) == 3
    project.sync()
    assert not project.holding("PRIVATE") and not project.has(".claude/settings.json")


def test_the_home_takes_a_plugin(project, plugin, home, tmp_path):
    home.spec("agnostic-ai.yaml", "targets: [claude, codex]\n")
    before, log = project.tree(), tmp_path / "log"
    project.run("packs", "add", "../demo", "--global")
    shutil.rmtree(home / ".agnostic-ai/packs")
    project.sync("--global")
    assert project.tree() == before
    (command,) = hook_commands(home.data(".claude/settings.json"))
    assert logged(project, command, log)[0] == "WORD"
    assert logged(project, server_line(home.data(".claude.json")["mcpServers"]["docs"]), log)[0] == "WORD"
    assert (home / ".agents/packs/demo/scripts/show.sh").as_posix() in home.read(".claude/skills/greet/SKILL.md")
    assert "demo" in project.run("packs", "list", "--global").out
    project.run("packs", "outdated", "--global")
    project.run("packs", "remove", "demo", "--global")
    project.sync("--global")
    assert not home.has(".agents/packs/demo")


@pytest.mark.parametrize(
    ("lock", "text"),
    [
        ("skills-lock.json", '{"version": 1, "skills": {"greet": {"source": "acme/demo"}}}'),
        ("apm.lock.yaml", "dependencies:\n  - repo_url: acme/demo\n    deployed_files: [.agents/skills/greet/]\n"),
    ],
)
def test_another_installers_skill_is_left_alone(project, plugin, lock, text):
    project.write(lock, text)
    skill(project, ".agents/skills/greet", "greet", "THEIRS")
    (project / ".claude/skills").mkdir(parents=True)
    (project / ".claude/skills/greet").symlink_to("../../.agents/skills/greet")
    assert f"{lock} lists it" in project.run("packs", "add", plugin.root).out
    project.sync()
    assert "THEIRS" in project.read(".claude/skills/greet/SKILL.md")
    assert not project.holding("show.sh of greet") and project.holding("CRITIC")


def test_a_long_fetch_shows_progress(project, plugin, monkeypatch):
    monkeypatch.setattr("agnostic_ai.source.packs.checkout.PROGRESS_SECONDS", 0.001)
    assert "Fetching" in project.run("packs", "add", plugin.root).err


def test_namesakes_in_two_plugins_both_arrive_unless_they_are_the_same(project, plugin, tmp_path):
    other = fill_plugin(Folder(tmp_path / "other"))
    other.write("commands/ship.md", "OTHER-SHIP ${CLAUDE_PLUGIN_ROOT}/lib/word.txt\n")
    project.run("packs", "add", plugin.root)
    warnings = project.run("packs", "add", other.root).err
    assert "named `other-ship`" in warnings and "files/" not in warnings
    project.sync()
    assert "git status" in project.read(".claude/commands/ship.md")
    assert "OTHER-SHIP" in project.read(".claude/commands/other-ship.md")
    assert [path.name for path in (project / ".claude/agents").iterdir()] == ["critic.md"]


def test_the_address_of_a_page_on_github_names_its_folder(project, market):
    project.run("packs", "add", "https://github.com/acme/market/blob/main/loose/two/SKILL.md")
    project.sync()
    assert project.holding("of two") and not project.holding("of one")


def test_a_skill_that_was_installed_and_then_imported_is_not_doubled(project, plugin):
    project.write("skills-lock.json", '{"version": 1, "skills": {"greet": {"source": "acme/demo"}}}')
    skill(project, ".agents/skills/greet", "greet", "THEIRS")
    (project / ".claude/skills").mkdir(parents=True)
    (project / ".claude/skills/greet").symlink_to("../../.agents/skills/greet")
    project.commit()
    project.run("import", "all")
    project.run("packs", "add", plugin.root)
    project.sync()
    assert project.holding("of greet") == [".agents/skills/greet/SKILL.md"]
    assert (project / ".claude/skills/greet").is_symlink()


def test_a_variable_in_a_servers_arguments_reaches_a_harness_that_expands_none(project, plugin):
    put(plugin, ".mcp.json", {"docs": {"command": "echo", "args": ["KEY=${KEY}", "a $b"]}})
    plugin.commit()
    project.run("packs", "add", plugin.root)
    project.sync()
    assert project.data(".mcp.json")["mcpServers"]["docs"]["args"] == ["KEY=${KEY}", "a $b"]
    entry = project.data(".codex/config.toml")["mcp_servers"]["docs"]
    assert entry["env_vars"] == ["KEY"]
    assert project.shell(server_line(entry), KEY="k").out == "KEY=k a $b\n"


def test_each_alternative_of_a_start_matcher_gets_a_group_where_it_is_compared_as_text(project):
    project.manifest("claude, gemini")
    project.spec("hooks/start.yaml", "on: session-start\nmatcher: startup|clear\ncommand: echo hello\n")
    project.sync()
    for file, matchers in ((".claude", ["startup|clear"]), (".gemini", ["startup", "clear"])):
        groups = project.data(f"{file}/settings.json")["hooks"]["SessionStart"]
        assert sorted(group["matcher"] for group in groups) == sorted(matchers)


def test_a_field_that_only_the_plugins_harness_knows_does_not_cost_the_skill(project, plugin):
    plugin.write("skills/odd/SKILL.md", "---\ndescription: Odd\nmode: true\n---\nODD\n")
    plugin.commit()
    assert "`mode` in skills/odd/SKILL.md" in project.run("packs", "add", plugin.root).out
    project.sync()
    assert project.frontmatter(".claude/skills/odd/SKILL.md")["mode"] is True
    assert "ODD" in project.read(".agents/skills/odd/SKILL.md")


def test_a_program_that_the_plugin_lacks_is_named(project, plugin):
    put(plugin, ".mcp.json", {"docs": {"command": "node", "args": ["${CLAUDE_PLUGIN_ROOT}/dist/index.js"]}})
    plugin.commit()
    assert "dist/index.js: mcps/docs names it" in project.run("packs", "add", plugin.root).out
