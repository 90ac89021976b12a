"""A first import of hand-written files, then a plain sync."""

import json

import pytest
from support import hook_commands
from systems import HAS_MODES, needs_links

TOKEN = "ghp_" + "a1B2c3D4" * 4


def adopt(repo, *tools):
    result = repo.run("import", *(tools or ["all"]))
    repo.sync()
    repo.check()
    return result


def commands(repo, file, marker):
    return [command for command in hook_commands(repo.data(file)) if marker in command]


def hook(command, matcher="Bash", event="PreToolUse", **more):
    return {event: [{"matcher": matcher, "hooks": [{"type": "command", "command": command, **more}]}]}


@pytest.fixture
def lived_in(repo):
    repo.write("CLAUDE.md", "# Shop\r\n\r\nPrices are in cents.\r\n\r\nAsk before a migration.\r\n")
    repo.write("AGENTS.md", "# Shop\n\nPrices are in cents.\n\nRun the linter last.")
    repo.write("pkg/a/AGENTS.md", "Package a has no dependencies.\n")
    repo.write(".claude/rules/style.md", "---\npaths:\n  - 'src/**/*.ts'\n---\nNo default exports.\n")
    repo.write(
        ".cursor/rules/sql.mdc", "---\ndescription: SQL\nglobs: *.sql\nalwaysApply: false\n---\nUpper-case keywords.\n"
    )
    repo.write(".claude/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ship it\n---\nTag the release.\n")
    repo.write(".claude/skills/ship/run.sh", "#!/bin/sh\n", 0o755)
    repo.write(".cursor/skills/plan/SKILL.md", "---\nname: plan\ndescription: Plan it\n---\nList the steps.\n")
    repo.write(
        ".claude/agents/critic.md",
        "---\nname: critic\ndescription: Reads\ntools: Read, Grep\nmodel: opus\n---\nFind bugs.\n",
    )
    repo.write(".gemini/commands/fix.toml", 'description = "Fix"\nprompt = "Repair {{args}} now."\n')
    repo.write(".claude/hooks/guard.sh", "#!/bin/sh\necho guarded\n", 0o755)
    repo.write(".claude/status.sh", "#!/bin/sh\necho status\n", 0o755)
    settings = {
        "permissions": {"allow": ["Bash(git diff:*)"], "deny": ["Read(.env)"]},
        "statusLine": {"type": "command", "command": ".claude/status.sh"},
        "hooks": hook('"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'),
    }
    repo.write(".claude/settings.json", json.dumps(settings, indent=4))
    repo.write(".mcp.json", json.dumps({"mcpServers": {"db": {"type": "stdio", "command": "db-server", "args": []}}}))
    repo.write(".codex/config.toml", '# mine\nmodel = "gpt-5"\n\n[mcp_servers.docs]\nurl = "https://example.com/mcp"\n')
    repo.write(".codex/hooks.json", json.dumps({"hooks": hook("./notify.sh", "", "Stop", timeout=5)}))
    repo.write(".cursorignore", "secrets/\n")
    return repo


def test_each_harness_has_its_own_items_once_and_the_others(lived_in):
    adopt(lived_in)
    repo = lived_in
    assert repo.data("agnostic-ai.yaml")["targets"] == ["claude", "codex", "cursor", "gemini"]
    for file in ("CLAUDE.md", "AGENTS.md"):
        for text in ("Prices are in cents.", "Ask before a migration.", "Run the linter last."):
            assert repo.read(file).count(text) == 1
    assert repo.read("pkg/a/AGENTS.md").count("no dependencies") == 1
    assert repo.read("pkg/a/CLAUDE.md") == repo.read("pkg/a/AGENTS.md")
    assert repo.frontmatter(".claude/rules/sql.md")["paths"] == ["*.sql"]
    assert repo.holding("No default exports.") == [".claude/rules/style.md", ".cursor/rules/style.mdc"]
    assert "`src/**/*.ts`" in repo.read("AGENTS.md")
    assert repo.holding("List the steps.") == [
        f".{name}/skills/plan/SKILL.md" for name in ("agents", "claude", "cursor")
    ]
    assert repo.outputs()[".agents/skills/ship/run.sh"] == (b"#!/bin/sh\n", HAS_MODES)
    assert repo.frontmatter(".claude/agents/critic.md")["model"] == "opus"
    assert "grep_search" in repo.frontmatter(".gemini/agents/critic.md")["tools"]
    assert "Repair $ARGUMENTS now." in repo.read(".claude/commands/fix.md")
    for file in (".claude/settings.json", ".codex/hooks.json", ".cursor/hooks.json", ".gemini/settings.json"):
        assert len(commands(repo, file, "notify.sh")) == 1
        (guard,) = commands(repo, file, "guard.sh")
    assert repo.shell(guard, GEMINI_PROJECT_DIR=str(repo.root)).out == "guarded\n"
    assert (
        repo.data(".mcp.json")["mcpServers"].keys()
        == repo.data(".codex/config.toml")["mcp_servers"].keys()
        == {"db", "docs"}
    )
    assert "# mine" in repo.read(".codex/config.toml")
    assert "Read(.env)" in repo.data(".cursor/cli.json")["permissions"]["deny"]
    assert "model" not in repo.data(".claude/settings.json")
    assert repo.read(".cursorignore").count("secrets/") == repo.read(".geminiignore").count("secrets/") == 1


@pytest.mark.parametrize("syncs", ["never", "after", "before and after"])
@pytest.mark.parametrize("in_git", [False, True])
def test_clean_gives_every_original_back(lived_in, syncs, in_git):
    before = lived_in.outputs()
    if in_git:
        lived_in.commit()
    if "before" in syncs:
        lived_in.run("init")
        lived_in.sync()
    lived_in.run("import", "all")
    if "after" in syncs:
        lived_in.sync()
        lived_in.check()
        assert lived_in.read("AGENTS.md").count("Prices are in cents.") == 1
    lived_in.run("clean")
    assert lived_in.outputs() == before


def test_importing_again_changes_nothing(lived_in):
    lived_in.run("import", "all")
    for _ in ("before the sync", "after it"):
        before = lived_in.tree()
        assert "Nothing to import" in lived_in.run("import", "all").out
        assert lived_in.tree() == before
        lived_in.sync()


def test_a_second_tool_adds_to_the_first(lived_in):
    adopt(lived_in, "claude")
    adopt(lived_in, "codex")
    for name in lived_in.outputs():
        (lived_in / name).unlink()
    lived_in.sync()
    assert lived_in.data(".mcp.json")["mcpServers"].keys() == {"db", "docs"}
    assert all(len(commands(lived_in, ".codex/hooks.json", name)) == 1 for name in ("guard.sh", "notify.sh"))
    assert "no dependencies" in lived_in.read("pkg/a/AGENTS.md")
    assert lived_in.data(".claude/settings.json")["statusLine"]["command"] == ".claude/status.sh"
    assert lived_in.outputs()[".claude/status.sh"] == (b"#!/bin/sh\necho status\n", HAS_MODES)


def test_a_colleague_can_sync_an_import_that_was_committed_first(lived_in):
    lived_in.commit()
    lived_in.run("import", "all")
    lived_in.commit()
    clone = lived_in.clone()
    clone.sync()
    clone.check()
    assert len(commands(clone, ".codex/hooks.json", "notify.sh")) == 1


@pytest.mark.parametrize("tool", ["all", "claude", "rulesync", "ruler"])
def test_an_empty_folder_stays_empty(repo, tool):
    assert "Nothing to import" in repo.run("import", tool).out
    assert list(repo.root.iterdir()) == []


@pytest.mark.parametrize("flag", ["--dry-run", "--diff"])
def test_looking_writes_nothing(lived_in, flag):
    before = lived_in.tree()
    planned = lived_in.run("import", "all", flag, "--json").json["writes"]
    assert ("+Tag the release." in lived_in.run("import", "all", flag).out) == (flag == "--diff")
    assert lived_in.tree() == before
    assert [w["path"] for w in planned] == [w["path"] for w in lived_in.run("import", "all", "--json").json["writes"]]


def test_bad_input_names_each_file_and_changes_nothing(lived_in):
    lived_in.write(".cursor/mcp.json", '{"mcpServers": {')
    lived_in.write(".claude/agents/bad.md", "---\nname: [a\n  b: {\n---\nText\n")
    before = lived_in.tree()
    error = lived_in.run("import", "all", status=2).err
    assert ".cursor/mcp.json:1" in error and ".claude/agents/bad.md:" in error
    assert "did you mean `claude`" in lived_in.run("import", "claud", status=2).err
    assert lived_in.tree() == before


def test_equal_items_become_one_spec(repo):
    repo.write(".claude/rules/x.md", "---\npaths: ['*.{c,h}']\n---\nFree what you allocate.\n")
    repo.write(".cursor/rules/x.mdc", "---\nglobs: '*.c,*.h'\n---\n\nFree what you allocate.\n")
    repo.write(".mcp.json", json.dumps({"mcpServers": {"s": {"command": "s", "env": {"K": "${K}"}}}}))
    repo.write(".cursor/mcp.json", json.dumps({"mcpServers": {"s": {"command": "s", "env": {"K": "${env:K}"}}}}))
    repo.write(".codex/config.toml", '[mcp_servers.s]\ncommand = "s"\nenv_vars = ["K"]\n')
    repo.write(".claude/settings.json", json.dumps({"hooks": hook("make lint", timeout=10)}))
    repo.write(
        ".gemini/settings.json",
        json.dumps({"hooks": hook("make lint", "run_shell_command", "BeforeTool", timeout=10000)}),
    )
    report = repo.run("import", "all", "--json").json
    specs = ["hooks/before-tool-make-lint.yaml", "mcps/s.yaml", "rules/x.md"]
    assert [write["path"] for write in report["writes"][1:]] == [f".agnostic-ai/{name}" for name in specs]
    assert report["differences"] == []
    assert repo.data(".agnostic-ai/mcps/s.yaml") == {"command": "s", "env": {"K": "${K}"}}


def test_differing_items_are_both_kept_and_reported(repo):
    repo.write("CLAUDE.md", "Install packages with npm.\n")
    repo.write("AGENTS.md", "Install packages with pnpm.\n")
    repo.write(".claude/skills/go/SKILL.md", "---\ndescription: A\n---\nStart.\n\nUse the left door.\n")
    repo.write(".agents/skills/go/SKILL.md", "---\ndescription: B\n---\nStart.\n\nTake a window.\n")
    repo.write(".mcp.json", json.dumps({"mcpServers": {"s": {"command": "one"}}}))
    repo.write(".codex/config.toml", '[mcp_servers.s]\nurl = "https://example.com/two"\n')
    assert adopt(repo).err.count("kept both") == 3
    assert repo.holding("with npm") == ["CLAUDE.md"] and repo.holding("with pnpm") == ["AGENTS.md"]
    assert repo.holding("left door") == [".claude/skills/go/SKILL.md"]
    assert repo.holding("a window") == [".agents/skills/go/SKILL.md"]
    assert repo.frontmatter(".agents/skills/go/SKILL.md")["description"] == "B"
    assert repo.data(".mcp.json")["mcpServers"]["s"] == {"command": "one"}
    assert repo.data(".codex/config.toml")["mcp_servers"]["s"] == {"url": "https://example.com/two"}


def test_a_rule_that_was_pasted_into_an_instruction_file_is_not_doubled(repo):
    repo.write(".claude/rules/style.md", "# Style\n\n- Short names\n- No globals\n")
    repo.write("AGENTS.md", "Be exact.\n\n## Pasted\n\n### Style\n\n- Short names\n- No globals\n\n## Other\n\nLast.\n")
    adopt(repo)
    assert repo.read(".agnostic-ai/AGNOSTIC_AI.md") == "Be exact.\n\n## Other\n\nLast.\n"
    assert repo.holding("No globals") == [".claude/rules/style.md", "AGENTS.md"]
    assert repo.read("AGENTS.md").count("No globals") == 1


def test_skills_whose_files_clash_stand_side_by_side(repo):
    for folder, text in ((".claude", "left"), (".agents", "right")):
        repo.write(f"{folder}/skills/go/SKILL.md", "---\ndescription: Go\n---\nRun it.\n")
        repo.write(f"{folder}/skills/go/way.txt", f"turn {text}")
    adopt(repo, "claude", "codex")
    assert repo.holding("turn left") == [".claude/skills/go/way.txt"]
    assert repo.holding("turn right") == [".agents/skills/go/way.txt"]


def test_an_enabled_harness_that_was_not_named_gives_up_only_its_copies(project):
    for file in ("CLAUDE.md", "AGENTS.md"):
        project.write(file, "The same text.\n")
    project.write(".agents/skills/own/SKILL.md", "---\ndescription: Own\n---\nCodex alone.\n")
    adopt(project, "claude")
    assert project.read("AGENTS.md").count("The same text.") == 1
    assert not project.has(".agnostic-ai/skills/own")


@pytest.mark.parametrize("joined_by", ["import", "link"])
def test_two_names_for_one_text_load_it_once(repo, joined_by):
    repo.write("AGENTS.md", "One text.\n")
    repo.write("CLAUDE.md", "@AGENTS.md\n") if joined_by == "import" else (repo / "CLAUDE.md").symlink_to("AGENTS.md")
    adopt(repo, "claude")
    assert repo.read(".agnostic-ai/AGNOSTIC_AI.md") == "One text.\n"
    assert repo.read("AGENTS.md").count("One text.") == 1
    assert repo.read("CLAUDE.md").count("One text.") + repo.read("CLAUDE.md").count("@AGENTS.md") == 1


def test_secrets_become_references_and_are_never_shown(repo):
    servers = {
        "a": {"command": "a", "env": {"API_KEY": TOKEN, "REGION": "north"}},
        "b": {
            "command": "b",
            "args": ["--token", TOKEN + "b", "postgres://me:s3cr3tpw@db/x"],
            "env": {"API_KEY": TOKEN + "c"},
        },
        "web": {
            "type": "http",
            "url": f"https://example.com/?api_key={TOKEN}d",
            "headers": {"Authorization": f"Bearer {TOKEN}e"},
        },
    }
    repo.write(".mcp.json", json.dumps({"mcpServers": servers}))
    repo.write(".claude/settings.json", json.dumps({"env": {"MY_TOKEN": TOKEN}, "hooks": hook(f"curl -u {TOKEN} x")}))
    shown = repo.run("import", "claude", "--diff").text + adopt(repo, "claude").text
    source = b"".join(data for data, _ in repo.tree((".agnostic-ai/local/", ".claude/")).values()).decode()
    assert TOKEN not in shown + source and "s3cr3tpw" not in shown + source
    written = repo.data(".mcp.json")["mcpServers"]
    assert written["a"]["env"] == {"API_KEY": "${API_KEY}", "REGION": "north"}
    assert written["b"]["env"] == {"API_KEY": "${B_API_KEY}"}
    assert written["b"]["args"] == ["--token", "${B_TOKEN}", "postgres://me:${B_PASSWORD}@db/x"]
    assert written["web"]["headers"] == {"Authorization": "Bearer ${WEB_TOKEN}"}
    assert "set B_API_KEY" in shown
    assert repo.read(".claude/settings.json").count(TOKEN) == 2


def test_a_server_that_cannot_be_written_back_stays_where_it_is(repo):
    repo.write(".codex/config.toml", f'[mcp_servers.s]\ncommand = "s"\nargs = ["--token", "{TOKEN}"]\n')
    repo.write("CLAUDE.md", "Text.\n")
    assert "not imported" in adopt(repo).err
    assert repo.data(".codex/config.toml")["mcp_servers"]["s"]["args"] == ["--token", TOKEN]
    assert repo.data(".mcp.json")["mcpServers"]["s"]["args"] == ["--token", "${S_TOKEN}"]


def test_an_agents_limits_stay_exact_and_reach_the_others(repo):
    fields = "name: Scout Agent\ndescription: Looks\ntools: [read, search, github/issues]\ntarget: vscode"
    repo.write(".github/agents/scout.agent.md", f"---\n{fields}\n---\nLook around.\n")
    before = repo.frontmatter(".github/agents/scout.agent.md")
    adopt(repo, "copilot", "claude")
    assert repo.frontmatter(".github/agents/scout.agent.md") == before
    assert repo.frontmatter(".claude/agents/scout.md")["tools"] == "Read, Grep, Glob"


def test_permissions_keep_their_meaning(repo):
    native = {"bash": {"*": "ask", "ls *": "allow"}, "edit": {"*.lock": "deny"}, "webfetch": "allow"}
    repo.write("opencode.json", json.dumps({"permission": native}))
    repo.write(".claude/settings.json", json.dumps({"permissions": {"deny": ["WebFetch"]}}))
    adopt(repo)
    assert repo.data("opencode.json")["permission"] == native | {"edit": {"*.lock": "deny", "*.lock/*": "deny"}}
    assert list(repo.data("opencode.json")["permission"]["bash"]) == ["*", "ls *"]
    assert sorted(repo.data(".claude/settings.json")["permissions"]["deny"]) == ["Edit(*.lock)", "WebFetch"]


def test_a_refused_command_word_stays_refused_with_any_arguments(repo):
    repo.write(".cursor/cli.json", json.dumps({"permissions": {"allow": [], "deny": ["Shell(rm)"]}}))
    adopt(repo, "cursor", "claude")
    assert repo.data(".claude/settings.json")["permissions"]["deny"] == ["Bash(rm:*)"]


def test_a_hook_of_a_type_that_the_source_lacks_stays(repo):
    hooks = {"Stop": [{"hooks": [{"type": "agent", "prompt": "Check."}, {"type": "command", "command": "true"}]}]}
    repo.write(".claude/settings.json", json.dumps({"hooks": hooks}))
    assert "no `agent` hooks" in adopt(repo).err
    assert repo.data(".claude/settings.json")["hooks"]["Stop"][0]["hooks"][:2] == hooks["Stop"][0]["hooks"]


def test_a_value_that_no_spec_can_hold_is_reported_at_its_native_file(repo):
    repo.write(".mcp.json", json.dumps({"mcpServers": {"s": {"command": "s", "timeout": "soon"}}}))
    assert ".mcp.json: `timeout` cannot be" in repo.run("import", "all", status=2).err


def test_a_new_tool_joins_the_manifest_and_its_older_rules_file_makes_room(repo):
    repo.write("agnostic-ai.yaml", "# ours\ntargets: [claude]\n")
    repo.write(".clinerules", "Keep it short.\n")
    repo.write(".claude/rules/a.md", "---\npaths: ['*.py']\n---\nAnnotate.\n")
    adopt(repo, "all", "cline", "--tidy")
    assert repo.read("agnostic-ai.yaml") == "# ours\ntargets: [claude, cline]\n"
    assert repo.holding("Keep it short.") == ["AGENTS.md", "CLAUDE.md"]
    assert repo.has(".clinerules/a.md")


def test_review_guidance_and_worktree_setup_are_shared(repo):
    repo.write("api/.cursor/BUGBOT.md", "Check each route.\n")
    repo.write(".cursor/worktrees.json", json.dumps({"setup-worktree": ["make install"]}))
    adopt(repo, "cursor", "codex")
    assert repo.holding("Check each route.") == ["api/.cursor/BUGBOT.md"]
    assert "in `api/`, read `.agnostic-ai/reviews/api.md`" in repo.read("AGENTS.md")
    assert repo.data(".codex/environments/environment.toml")["setup"]["script"] == "make install"


def test_personal_files_stay_personal(project):
    project.spec("local/rules/mine.md", "A private rule.\n")
    project.write("CLAUDE.local.md", "A private note.\n")
    project.write(".claude/settings.local.json", json.dumps({"permissions": {"allow": ["Bash(private)"]}}))
    project.write("CLAUDE.md", "Shared.\n")
    project.commit()
    project.sync()
    adopt(project)
    assert not any(
        b"private" in data
        for name, (data, _) in project.tree((".agnostic-ai/local",)).items()
        if name.startswith(".agnostic-ai/")
    )


def test_hooks_in_a_file_of_the_users_own_move_without_doubling(repo):
    entry = {"version": 1, "hooks": {"sessionStart": [{"type": "command", "bash": "echo hello"}]}}
    repo.write(".github/hooks/mine.json", json.dumps(entry))
    adopt(repo, "copilot")
    assert repo.holding("echo hello") == [".github/hooks/agnostic-ai.json"]


def test_a_link_out_of_the_project_is_not_followed(repo, home):
    repo.write(".claude/rules/own.md", "Ours.\n")
    (repo / ".claude/rules/private.md").symlink_to(home.write("diary.md", "Private words.\n"))
    assert "private.md" in repo.run("import", "claude").err
    assert not any(b"Private words" in data for data, _ in repo.tree((".claude/",)).values())


def test_global_import_shares_the_user_files(repo, home):
    home.write(".claude/CLAUDE.md", "Answer briefly.\n")
    home.write(".claude/hooks/ding.sh", "#!/bin/sh\necho ding\n", 0o755)
    home.write(
        ".claude/settings.json", json.dumps({"theme": "dark", "hooks": hook("~/.claude/hooks/ding.sh", "", "Stop")})
    )
    home.write(".claude.json", json.dumps({"numStartups": 7, "mcpServers": {"s": {"command": "s"}}}))
    home.write(".codex/config.toml", '[projects."/x"]\ntrust_level = "trusted"\n')
    before = home.outputs()
    repo.run("import", "all", "--global")
    repo.sync("--global")
    repo.check("--global")
    assert (
        home.read(".codex/AGENTS.md").count("Answer briefly.")
        == home.read(".claude/CLAUDE.md").count("Answer briefly.")
        == 1
    )
    assert "s" in home.data(".codex/config.toml")["mcp_servers"]
    for file in (".claude/settings.json", ".codex/hooks.json"):
        (command,) = commands(home, file, "ding.sh")
        assert repo.shell(command).out == "ding\n"
    assert not home.has(".agnostic-ai/settings") and repo.tree() == {}
    repo.run("clean", "--global")
    assert home.outputs() == before


@needs_links
def test_tidy_can_rewrite_the_rules_that_two_harnesses_share_through_a_link(repo):
    text = "---\npaths: ['*.ts']\n---\nNo any.\n"
    repo.write("agnostic-ai.yaml", "targets: [claude, antigravity]\n")
    repo.write(".agents/rules/types.md", text)
    repo.write(".claude/settings.json", "{}\n")
    (repo / ".claude/rules").symlink_to("../.agents/rules")
    repo.commit()
    repo.run("import", "claude", "antigravity")
    repo.sync()
    assert "will stop" not in repo.run("import", "--tidy").err
    repo.sync()
    assert "No any." in repo.read(".claude/rules/types.md")


@needs_links
def test_a_new_rule_keeps_its_condition_for_both_harnesses_that_share_a_folder_through_a_link(project):
    project.manifest("claude, antigravity")
    (project / ".agents/rules").mkdir(parents=True)
    (project / ".claude").mkdir()
    (project / ".claude/rules").symlink_to("../.agents/rules")
    project.spec("rules/types.md", "---\nglobs: '*.ts'\n---\nNo any.\n")
    project.spec("rules/asked.md", "---\ndescription: When migrating\nalwaysApply: false\n---\nBack up first.\n")
    project.sync()
    assert project.frontmatter(".agents/rules/types.md") == {"trigger": "glob", "globs": "*.ts", "paths": ["*.ts"]}
    assert project.holding("Back up first.") == []
    assert "When migrating" in project.read("AGENTS.md")
