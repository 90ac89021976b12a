"""Shapes that repositories really have. Each harness keeps what it had."""

import json

import pytest


def adopt(repo, *tools):
    """Import and sync, and see that this settles everything. Returns what import said."""
    said = repo.run("import", "all", *tools).err
    repo.sync()
    repo.check()
    before = repo.tree()
    repo.run("import", "all")
    assert repo.tree() == before
    return said


def before_shell(*handlers):
    groups = [{"matcher": "Bash", "hooks": [{"type": "command", **handler}]} for handler in handlers]
    return json.dumps({"hooks": {"PreToolUse": groups}})


@pytest.mark.parametrize("key, values", [("if", ["Bash(rm *)", "Bash(git *)"]), ("args", [["a.js"], ["b.js"]])])
def test_hooks_that_share_a_command_all_survive(repo, key, values):
    settings = before_shell(*({"command": "./check", key: value} for value in values))
    repo.manifest()
    repo.write(".claude/settings.json", settings)
    repo.write(".codex/hooks.json", before_shell({"command": "./check"}) if key == "if" else "{}")
    assert "cannot tell them apart" in adopt(repo)
    assert repo.data(".claude/settings.json")["hooks"]["PreToolUse"] == json.loads(settings)["hooks"]["PreToolUse"]


def test_a_conditional_hook_never_runs_without_its_condition(repo):
    repo.write(".claude/settings.json", before_shell({"command": "echo REFUSED; exit 2", "if": "Bash(git push *)"}))
    assert "obey a hook's `if`" in adopt(repo, "codex", "gemini")
    assert repo.holding("REFUSED") == [".claude/settings.json"]


def test_a_whole_server_named_with_a_star_is_a_permission(repo):
    repo.write(".claude/settings.json", json.dumps({"permissions": {"deny": ["mcp__db__*"]}}))
    assert not adopt(repo, "opencode")
    assert repo.data(".claude/settings.json")["permissions"] == {"deny": ["mcp__db"]}
    assert repo.data("opencode.json")["permission"] == {"db_*": "deny"}


@pytest.mark.parametrize(
    "settings, text, path, agent",
    [
        (
            ".codex/config.toml",
            '[agents.scout]\nconfig_file = "agents/look.toml"\n',
            ".codex/agents/look.toml",
            'developer_instructions = "LOOK"\n',
        ),
        (
            "opencode.json",
            '{"agent": {"look": {"prompt": "{file:./.opencode/agent/look.md}"}}}',
            ".opencode/agent/look.md",
            "LOOK\n",
        ),
    ],
)
def test_a_file_that_a_setting_names_stays_and_the_others_get_it(repo, settings, text, path, agent):
    repo.write(settings, text)
    repo.write(path, agent)
    assert f"{settings} names its file" in adopt(repo, "claude")
    assert repo.read(path) == agent
    assert repo.holding("LOOK") == [".claude/agents/look.md", path]


@pytest.mark.parametrize(
    "path, text",
    [
        (".vscode/mcp.json", '{"servers": {"db": {"command": "db", "env": {"KEY": "${input:key}"}}}}'),
        ("opencode.json", '{"mcp": {"db": {"enabled": false}}}'),
        (".codex/agents/scout.toml", 'model = "small"\n'),
    ],
)
def test_what_stays_native_does_not_stop_the_sync_of_its_namesake(repo, path, text):
    repo.write(".mcp.json", '{"mcpServers": {"db": {"command": "db"}}}')
    repo.write(".claude/agents/scout.md", "---\nname: scout\ndescription: Looks\n---\nLook.\n")
    repo.write(path, text)
    before = repo.data(path)
    assert "keeps its own, and not the spec" in adopt(repo, "copilot")
    assert before.items() <= repo.data(path).items()


def test_a_description_that_runs_over_lines_is_read_whole(repo):
    description = 'Use it for tests. Examples:\n\n<example>\nContext: a bug\nuser: "Fix it"\n</example>'
    repo.write(".claude/agents/tester.md", f"---\nname: tester\ndescription: {description}\ntools: Read\n---\nTest.\n")
    adopt(repo, "--tidy")
    assert repo.frontmatter(".claude/agents/tester.md") == {
        "name": "tester",
        "description": description,
        "tools": "Read",
    }


def test_links_still_lead_to_their_files_from_a_flattened_rule(repo):
    repo.write("docs/style.md", "Style.\n")
    repo.write(".github/instructions/web/css.instructions.md", "See [it](../../../docs/style.md#top), [x](gone.md).\n")
    adopt(repo, "--tidy")
    assert "[it](../../docs/style.md#top), [x](gone.md)" in repo.read(".github/instructions/web-css.instructions.md")


def test_text_that_names_a_file_which_moves_is_pointed_out(repo):
    repo.write("CLAUDE.md", "Follow .claude/rules/web/css.md and .claude/rules/tone.md.\n")
    repo.write(".claude/rules/web/css.md", "Flat selectors.\n")
    repo.write(".claude/rules/tone.md", "Plain words.\n")
    assert "AGNOSTIC_AI.md: names .claude/rules/web/css.md, which sync will move" in adopt(repo, "--tidy")


@pytest.mark.parametrize("is_adopted", [False, True])
def test_files_that_move_together_need_no_rewording(repo, is_adopted):
    repo.manifest("codex")
    repo.write(".codex/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ships.\n---\nShip.\n")
    repo.write(".codex/skills/ship/run.sh", ". ./helper.sh\n")
    repo.write(".codex/skills/ship/helper.sh", "true\n")
    repo.write("Makefile", "ship:\n\tsh .codex/skills/ship/run.sh\n")
    repo.commit()
    if is_adopted:
        adopt(repo)
        repo.commit()
    notes = [line for line in adopt(repo, "--tidy").splitlines() if "which sync will move" in line]
    assert notes == ["note: Makefile: names .codex/skills/ship/run.sh, which sync will move; reword that"]


@pytest.mark.parametrize(
    "path, text, note",
    [
        (".github/agents/a.agent.md", "---\ntools: [read, tracker/open]\n---\nAct.\n", "without tracker/open,"),
        (".github/prompts/a.prompt.md", "---\ntools: [read]\n---\nAct.\n", "without its `tools` limit"),
        (".claude/agents/a.md", "---\ntools: Read, docker\n---\nAct.\n", "get it with no limit"),
        (".claude/agents/NOTES.md", "About the agents.\n", "has no frontmatter"),
        (".opencode/agents/team/lead.md", "---\ndescription: Leads\n---\nLead.\n", "becomes `team-lead`"),
        ("opencode.json", '{"command": {"ship": {"template": "Ship."}}}', "no other harness gets that command"),
    ],
)
def test_what_changes_on_the_way_is_a_note(repo, path, text, note):
    repo.write(path, text)
    (remark,) = repo.run("import", "all", "claude", "--json").json["notes"]
    assert note in remark["message"]


@pytest.mark.parametrize(
    "head, fields",
    [
        ('globs: "*.ts", "*.js"', {"globs": ["*.ts", "*.js"]}),
        ("description: 'It's for tests'", {"description": "It's for tests"}),
        ('description: "Quoted" at the start', {"description": '"Quoted" at the start'}),
        ("globs: *.ts\nalwaysApply: false\nalwaysApply: false", {"globs": ["*.ts"]}),
    ],
)
def test_frontmatter_that_only_a_line_reader_accepts(repo, head, fields):
    repo.write(".cursor/rules/style.mdc", f"---\n{head}\n---\nStyle.\n")
    adopt(repo)
    assert fields.items() <= repo.frontmatter(".agnostic-ai/rules/style.md").items()


def test_two_harnesses_whose_commands_are_one_folder(repo):
    repo.write(".claude/commands/ship.md", "SHIP\n")
    repo.write(".cursor/rules/tone.mdc", "Plain words.\n")
    (repo / ".cursor/commands").symlink_to("../.claude/commands")
    (repo / ".claude/dangling").symlink_to("nowhere")
    assert adopt(repo) == "note: .agnostic-ai/commands/ship.md: cursor reads the copy for claude, through a link\n"
    assert repo.read(".cursor/commands/ship.md").endswith("SHIP\n")


def test_a_flattened_command_does_not_take_the_name_of_another(repo):
    repo.write(".claude/commands/git/ship.md", "Nested.\n")
    repo.write(".claude/commands/git-ship.md", "Flat.\n")
    adopt(repo)
    assert repo.read(".claude/commands/git-ship.md").endswith("Flat.\n")


def test_a_server_that_the_settings_switch_off_is_not_started_elsewhere(repo):
    repo.write(".mcp.json", '{"mcpServers": {"db": {"command": "DORMANT"}}}')
    repo.write(".claude/settings.json", '{"disabledMcpjsonServers": ["db"]}')
    assert "is off in Claude Code" in adopt(repo, "codex")
    assert repo.holding("DORMANT") == [".mcp.json"]


def test_a_hook_that_stays_beside_one_that_is_taken_is_not_imported_again(repo):
    handlers = {"command": "echo checked", "timeout": "30"}, {"type": "agent", "prompt": "Look."}
    repo.write(".claude/settings.json", before_shell(*handlers))
    adopt(repo)
    assert repo.data(".agnostic-ai/hooks/before-tool-echo-checked.yaml")["timeout"] == 30


def test_the_remedy_for_a_prompts_own_fields_works(repo):
    repo.manifest("claude, copilot", "outputs: {copilot: {commands-dir: .github/prompts}}")
    repo.write(".github/prompts/fix.prompt.md", "---\ntools: [read]\n---\nFix.\n")
    assert "another harness's copy" not in adopt(repo)
    assert repo.frontmatter(".github/prompts/fix.prompt.md")["tools"] == ["read"]


def test_always_apply_in_quotes(repo):
    repo.write(".cursor/rules/a.mdc", '---\nglobs: "*.ts"\nalwaysApply: "true"\n---\nALWAYS\n')
    adopt(repo, "claude")
    assert "globs" not in repo.read(".agnostic-ai/rules/a.md")


@pytest.mark.parametrize("line", ["  \"grep 'a\\|b'\": allow", '  folder: "C:\\Users\\me"'])
def test_a_stray_backslash_in_nested_frontmatter_gets_its_own_remedy(repo, line):
    repo.write(".opencode/agents/review.md", f"---\ndescription: Reviews\npermission:\n{line}\n---\nReview.\n")
    error = repo.run("import", "all", status=2).err
    assert ".opencode/agents/review.md:4" in error
    assert "write each backslash twice" in error


def test_the_editors_servers_alone_show_that_copilot_is_used(repo):
    repo.write("CLAUDE.md", "Be brief.\n")
    repo.write(".vscode/mcp.json", json.dumps({"servers": {"db": {"command": "MARK"}}}))
    repo.commit()
    assert "not imported" not in adopt(repo)
    assert repo.data("agnostic-ai.yaml")["targets"] == ["claude", "copilot"]
    assert repo.holding("MARK") == [".mcp.json", ".vscode/mcp.json"]


def test_a_folder_of_commands_gets_one_note_about_their_names(repo):
    for name in ("plan", "apply", "archive"):
        repo.write(f".claude/commands/spec/{name}.md", f"Do the {name} step.\n")
    assert adopt(repo).count("`FOLDER/NAME` becomes /FOLDER-NAME") == 1
    assert repo.has(".agnostic-ai/commands/spec-plan.md")
