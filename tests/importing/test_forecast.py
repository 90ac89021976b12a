"""Import ends with what the next sync changes for each harness."""

import json

import pytest
from systems import needs_links

TEXT = "Always run the whole test suite before a commit.\n" * 40


def forecast(project, *flags):
    return {entry["target"]: entry for entry in project.run("import", "all", "--json", *flags).json["harnesses"]}


def programs(project, *flags):
    found = forecast(project, *flags)
    return {name: [tuple(program.values()) for program in entry["newly_runs"]] for name, entry in found.items()}


def doctor_tokens(project, *flags):
    harnesses = project.run("doctor", "--json", *flags, status=None).json["harnesses"]
    return {harness["target"]: harness["tokens"] for harness in harnesses}


def write_hook(project, command):
    hooks = {"Stop": [{"hooks": [{"type": "command", "command": command}]}]}
    project.write(".claude/settings.json", json.dumps({"hooks": hooks}))


@pytest.fixture
def team(project):
    project.manifest("claude, codex, copilot, cursor", "builtins: [handoff, memory]")
    project.write("CLAUDE.md", TEXT)
    project.write("AGENTS.md", "Prefer small functions that do one thing only.\n")
    project.write(".cursor/rules/ts.mdc", f"---\nglobs: '*.ts'\nalwaysApply: false\n---\n{TEXT}")
    project.write(".claude/skills/deploy/SKILL.md", "---\nname: deploy\ndescription: Ship it\n---\nSteps.\n")
    project.write(".github/prompts/fix.prompt.md", "---\ndescription: Fix it\n---\nFix.\n")
    project.spec("local/rules/mine.md", "Answer in short sentences, with no preamble.\n")
    project.commit()
    return project


def test_the_figures_are_doctors_before_and_after_the_sync(team):
    before = doctor_tokens(team)
    found = forecast(team)
    team.sync()
    assert {name: entry["tokens_before"] for name, entry in found.items()} == before
    assert {name: entry["tokens_after"] for name, entry in found.items()} == doctor_tokens(team)
    assert found["codex"]["tokens_after"] > found["codex"]["tokens_before"] + len(TEXT) / 4


def test_the_dry_run_writes_nothing_and_agrees_with_the_real_run(team, home):
    write_hook(team, "make lint")
    before = team.tree(), home.tree()
    dry = forecast(team, "--dry-run")
    assert (team.tree(), home.tree()) == before
    assert dry == forecast(team)


def test_a_project_without_a_manifest(project):
    (project / "agnostic-ai.yaml").unlink(missing_ok=True)
    project.write("CLAUDE.md", TEXT)
    found = forecast(project)
    project.sync()
    assert {name: entry["tokens_after"] for name, entry in found.items()} == doctor_tokens(project)


@needs_links
def test_skills_that_come_through_links(project):
    project.manifest("claude, codex", "sync: {shared-skills: true}")
    project.write(
        ".agents/skills/deploy/SKILL.md", f"---\nname: deploy\ndescription: {'Ship it. ' * 40}\n---\nSteps.\n"
    )
    found = forecast(project)
    project.sync()
    assert (project / ".claude/skills/deploy").is_symlink()
    assert {name: entry["tokens_after"] for name, entry in found.items()} == doctor_tokens(project)


def test_the_home(project, home):
    home.write(".agnostic-ai/agnostic-ai.yaml", "targets: [claude, codex]\n")
    home.write(".claude/CLAUDE.md", TEXT)
    found = forecast(project, "--global")
    project.sync("--global")
    assert found["codex"]["tokens_before"] == 0
    assert {name: entry["tokens_after"] for name, entry in found.items()} == doctor_tokens(project, "--global")


def test_hooks_and_servers_are_new_only_where_they_did_not_run(project):
    project.manifest("claude, codex, copilot")
    write_hook(project, "make lint")
    project.write(".mcp.json", json.dumps({"mcpServers": {"db": {"command": "npx", "args": ["-y", "db"]}}}))
    # Copilot runs Claude's hooks and servers already.
    new = [("hook", "stop", "make lint"), ("server", "db", "npx -y db")]
    assert programs(project) == {"claude": [], "codex": new, "copilot": []}


def test_an_environment_script_that_becomes_a_hook_is_named(project):
    project.manifest("claude, cursor")
    project.write(".cursor/environment.json", json.dumps({"install": "set -euo pipefail; pnpm install"}))
    assert programs(project, "--dry-run") == {
        "claude": [("environment", "install", "set -euo pipefail; pnpm install")],
        "cursor": [],
    }
    out = project.run("import", "all").out
    assert "  in claude\n    environment install: set -euo pipefail; pnpm install\n" in out


def test_a_later_import_names_only_what_it_adds(project):
    project.manifest("claude, codex, opencode", "builtins: [memory]")
    project.spec("hooks/old.yaml", "on: session-start\ncommand: make old\n")
    project.sync()
    settings = project.data(".claude/settings.json")
    settings["hooks"]["Stop"] = [{"hooks": [{"type": "command", "command": "make new"}]}]
    project.write(".claude/settings.json", json.dumps(settings))
    found = programs(project)
    assert (found["claude"], found["codex"]) == ([], [("hook", "stop", "make new")])
    assert all(command == "make new" for _, _, command in found["opencode"])


def test_an_edited_server_is_new_to_the_others(project):
    project.spec("mcps/db.yaml", "command: db\n")
    project.sync()
    project.write(".mcp.json", project.read(".mcp.json").replace('"command": "db"', '"command": "other"'))
    assert programs(project) == {"claude": [], "codex": [("server", "db", "other")]}


def test_every_line_and_control_character_of_a_command_is_shown(project):
    write_hook(project, "echo first \x1b[2K\rsecond\necho third")
    out = project.run("import", "all", "--dry-run").out
    assert "hook stop:\n      echo first \\x1b[2K\\rsecond\n      echo third\n" in out


def test_what_would_stop_the_sync_is_said(project):
    project.manifest("claude, aider", "on-unsupported: error")
    write_hook(project, "make lint")
    assert "the next sync will stop" in project.run("import", "claude").err
    project.sync(status=1)


def test_many_files_are_summed_up_unless_asked_for(project):
    for number in range(20):
        project.write(f".claude/rules/r{number}.md", f"Rule {number}.\n")
    out = project.run("import", "all", "--dry-run").out
    assert "would create 20 files in .agnostic-ai/rules/  (from .claude/rules/)\n" in out
    assert out.endswith("Nothing new will run.\n")
    assert project.run("import", "all", "--dry-run", "-v").out.count("would create .agnostic-ai/rules/") == 20


def test_a_hook_that_sync_adds_is_shown_without_its_shell_text(team):
    assert ("hook", "after-tool", "agnostic-ai hook outbox") in programs(team)["codex"]
