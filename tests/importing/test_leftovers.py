"""Import says what it passes over, and what it makes public."""

import json

import pytest

SKILL = "---\ndescription: Deploy\n---\nSteps.\n"


def left(project, *tools):
    return {remark["origin"] for remark in project.run("import", *tools, "--json").json["left"]}


def test_documents_of_an_unknown_kind_are_named(project):
    project.write("AGENTS.md", "Shared.\n")
    project.write("AGENTS.override.md", "Instead.\n")
    project.write(".windsurf/plans/ship.md", "Ship.\n")
    project.write(".windsurf/rules/style.md", "Style.\n")
    project.write(".windsurf/README.md", "About.\n")
    assert left(project, "codex", "windsurf") == {"AGENTS.override.md", ".windsurf/plans/ship.md"}


def test_folders_named_in_the_singular_are_read(project):
    project.manifest("opencode")
    project.write(".opencode/agent/helper.md", "---\ndescription: Helps\n---\nHELPER\n")
    project.write(".opencode/command/ship.md", "SHIP\n")
    before = project.outputs()
    assert not left(project, "opencode")
    project.sync()
    assert project.holding("HELPER") == [".opencode/agent/helper.md"]
    assert project.holding("SHIP") == [".opencode/command/ship.md"]
    project.run("clean")
    assert project.outputs() == before


def test_an_env_file_in_a_skill_is_never_copied(project):
    project.write(".claude/skills/deploy/SKILL.md", SKILL)
    project.write(".claude/skills/deploy/.env", "KEY=PRIVATE\n")
    project.write(".claude/skills/deploy/.env.example", "KEY=\n")
    for _ in range(2):
        assert left(project, "claude", "codex") == {".claude/skills/deploy/.env"}
        project.sync()
    assert [name for name, (data, _) in project.tree().items() if b"PRIVATE" in data] == [".claude/skills/deploy/.env"]
    assert project.has(".agents/skills/deploy/.env.example")


def test_taking_an_ignored_file_is_a_warning(project):
    project.write(".gitignore", "mine.md\n")
    project.write(".claude/commands/mine.md", "Mine.\n")
    project.write(".claude/commands/ours.md", "Ours.\n")
    project.commit()
    assert "git ignores .claude/commands/mine.md, but" in project.run("import", "claude").err


def test_test_data_is_not_taken_for_instructions(project):
    project.write("CLAUDE.md", "Real.\n")
    project.write("tests/fixtures/repo/CLAUDE.md", "FIXTURE\n")
    project.run("import", "claude", "codex")
    project.sync()
    assert project.holding("FIXTURE") == ["tests/fixtures/repo/CLAUDE.md"]
    assert project.read("tests/fixtures/repo/CLAUDE.md") == "FIXTURE\n"


def test_imports_in_a_sentence_still_lead_to_their_files(project):
    project.manifest("claude")
    project.write(".claude/CLAUDE.md", "Read @notes.md and @../docs/design.md first.\n")
    project.write(".claude/rules/style.md", "Follow @examples/good.ts closely.\n")
    for name in (".claude/notes.md", "docs/design.md", ".claude/rules/examples/good.ts"):
        project.write(name, "Text.\n")
    project.run("import", "claude")
    project.sync()
    assert "Read @.claude/notes.md and @docs/design.md first." in project.read(".agnostic-ai/AGNOSTIC_AI.md")
    assert "Follow @examples/good.ts closely." in project.read(".claude/rules/style.md")


def test_all_points_to_the_converter_of_another_tools_source(project):
    project.write(".ruler/AGENTS.md", "Theirs.\n")
    assert "`agnostic-ai import ruler` converts it" in project.run("import", "all").err
    assert not left(project, "all", "ruler")


HANDLER = {"type": "command", "command": "echo MARK"}
UNREAD = [
    (".roo/rules/tone.md", "MARK\n", ".roo", "no target for Roo Code"),
    (".roomodes", "customModes: [MARK]\n", "", "no target for Roo Code"),
    (".opencode/plugins/bell.ts", "// MARK\n", "", "a program for OpenCode alone"),
    (".opencode/plugin/bell.js", "// MARK\n", "", "a program for OpenCode alone"),
    (".opencode/tools/count.ts", "// MARK\n", "", "does not know what OpenCode does"),
    (".opencode/opencode.json", '{"theme": "MARK"}', "", "its other settings stay as they are"),
    (".pi/extensions/bell/index.ts", "// MARK\n", "", "a program for pi alone"),
    (".clinerules/hooks/PreToolUse", "#!/bin/sh\n# MARK\n", "", "a program for Cline alone"),
    (".codex/rules/default.rules", "# MARK\n", "", "a policy in Codex's own language"),
    (".gemini/policies/shell.toml", "# MARK\n", "", "a policy in Gemini CLI's own language"),
    ("CLAUDE.local.md", "MARK\n", "", "it is personal"),
    (".claude/settings.local.json", '{"model": "MARK"}', "", "it is personal"),
    (".cursor/environment.json", '{"snapshot": "MARK"}', "", "no field for `snapshot`"),
    (".agent/notes/ship.md", "MARK\n", "", "no imported harness reads it"),
    ("AGENT.md", "MARK\n", "", "no imported harness reads it"),
    (".cursor/hooks.json", '{"hooks": {"stop": ["MARK"]}}', "", "not an entry in a list"),
    (".github/mcp.json", '{"mcpServers": {"db": {"command": "db", "args": "MARK"}}}', "", "is not a list"),
    (".cursor/rules/plain.md", "MARK\n", "", "only from `*.mdc`"),
    (".claude/skills/loose.md", "MARK\n", "", "has a SKILL.md"),
    (".claude/hooks/unused.sh", "# MARK\n", "", "no imported hook names it"),
    ("web/.cursor/commands/view.md", "MARK\n", "", "only at the project root"),
    (".codex/config.toml", '[[hooks.Stop]]\nhooks = [{command = "MARK"}]\n', "", "reads those in .codex/hooks.json"),
    (".mcp.json", '{"db": {"command": "MARK"}}', "", "under `mcpServers`"),
    (".cursor/mcp.json", '{"servers": {"db": {"command": "MARK"}}}', "", "under `mcpServers`"),
    (".gemini/settings.json", json.dumps({"hooks": {"SessionStart": [HANDLER]}}), "", "not inside a group"),
    (
        ".claude/settings.json",
        json.dumps({"hooks": {"Stop": [{"matcher": {"a": 1}, "hooks": [HANDLER]}]}}),
        "",
        "matcher",
    ),
    (".github/hooks/win.json", json.dumps({"hooks": {"sessionEnd": [{"powershell": "MARK"}]}}), "", "no `bash`"),
]


@pytest.mark.parametrize(("path", "text", "shown", "reason"), UNREAD, ids=[case[0] for case in UNREAD])
def test_no_configuration_is_passed_over_in_silence(project, path, text, shown, reason):
    project.manifest("claude, cursor, copilot", "builtins: [memory]")
    project.write(path, text)
    project.commit()
    before = project.outputs()
    suggested = project.run("import", "all", "--dry-run", "--json").json["suggested_targets"]
    for _ in range(2):
        (remark,) = project.run("import", "all", *suggested, "--json").json["left"]
        assert remark["origin"] == (shown or path)
        assert reason in remark["message"]
        project.sync()
        project.check()
    assert project.holding("MARK") == [path]
    project.run("clean")
    assert project.outputs() == before


def test_a_folder_stands_for_its_files_and_clutter_is_not_named(project):
    project.write(".gitignore", "*.log\n")
    clutter = ("run.log", "package.json", ".gitkeep", "worktrees/a/.git", "worktrees/a/x.md")
    for name in ("plans/a.md", "plans/old/b.md", "notes.md", *clutter):
        project.write(f".claude/{name}", "{}")
    project.git("init", "-q")
    said = project.run("import", "claude").err
    assert (
        said == "not imported: .claude/notes.md, .claude/plans/: import does not know what Claude Code does with it\n"
    )


def test_policies_and_plugins_in_the_home_are_named_but_not_its_state(repo, home):
    named = (".codex/rules/default.rules", ".gemini/policies/mine.toml", ".config/opencode/plugins/bell.js")
    for path in (*named, ".codex/history.jsonl", ".gemini/tmp/log.json"):
        home.write(path, "\n")
    assert left(repo, "codex", "gemini", "opencode", "--global") == {f"~/{path}" for path in named}


def test_a_harnesses_whole_folder_is_not_called_unknown(project):
    project.write(".claude/plans/a.md", "A.\n")
    project.write(".claude/plans/b.md", "B.\n")
    assert left(project, "claude") == {".claude/plans/"}
