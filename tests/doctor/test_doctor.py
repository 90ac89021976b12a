"""`doctor`, `why` and `status`."""

import os
import time

import pytest
from support import EIGHT

from agnostic_ai import registry

SENTENCE = "Always run the whole test suite before a commit.\n"


def report(project, *arguments):
    return project.run("doctor", "--json", *arguments, status=None).json


def found(project, check, *arguments):
    return [finding for finding in report(project, *arguments)["findings"] if finding["check"] == check]


def loaded(project, target):
    [harness] = report(project, target)["harnesses"]
    return {item["path"]: item["tokens"] for item in harness["items"]}


@pytest.fixture
def synced(project):
    project.spec("AGNOSTIC_AI.md", SENTENCE)
    project.spec("rules/always.md", "Prefer small functions that do one thing only.\n")
    project.spec("rules/scoped.md", "---\nglobs: '*.ts'\n---\nUse strict mode in every TypeScript file.\n")
    project.spec("skills/deploy/SKILL.md", "---\ndescription: Ship it\n---\n" + "Long body. " * 500)
    project.sync()
    return project


def test_a_healthy_project_shows_what_loads_and_changes_nothing(synced):
    before = synced.tree()
    out = synced.run("doctor").out
    assert "Claude Code (claude): about" in out
    assert "No problems" in out
    items = loaded(synced, "claude")
    assert len(SENTENCE) / 4 < items["CLAUDE.md"] < 200
    assert items[".claude/rules/always.md"] > 0
    assert items[".claude/rules/scoped.md"] == 0
    assert 0 < items[".claude/skills/deploy/SKILL.md"] < 10
    assert synced.tree() == before


def test_eight_harnesses_load_nothing_twice(synced):
    synced.manifest(EIGHT, "builtins: [handoff, memory]")
    synced.sync()
    assert found(synced, "duplicate") == found(synced, "reach") == []
    assert all(harness["tokens"] for harness in report(synced)["harnesses"])


def test_every_target_can_be_examined_and_every_finding_has_a_remedy(synced):
    synced.manifest(", ".join(registry.shipped_names()), "builtins: [handoff, memory]")
    synced.spec("mcps/db.yaml", "command: sh\n")
    synced.sync()
    result = report(synced)
    assert len(result["harnesses"]) == len(registry.shipped_names())
    assert result["findings"]
    assert all(finding["remedy"] for finding in result["findings"])
    assert found(synced, "reach") == []


def test_imports_and_the_home_count(synced, home):
    synced.write("CLAUDE.md", "See @docs/a.md and `@docs/no.md`.\n\n" + synced.read("CLAUDE.md"))
    for name, text in {"a": "@b.md\n", "b": "@a.md\n", "no": "x\n"}.items():
        synced.write(f"docs/{name}.md", text)
    home.write(".claude/CLAUDE.md", SENTENCE)
    assert {"docs/a.md", "docs/b.md", "~/.claude/CLAUDE.md"} <= (items := loaded(synced, "claude")).keys()
    assert "docs/no.md" not in items
    [twice] = found(synced, "duplicate")
    assert twice["targets"] == ["claude"]
    assert "~/.claude/CLAUDE.md" in twice["message"]


def test_drift_is_an_error(synced):
    synced.spec("rules/new.md", "New.\n")
    out = synced.run("doctor", status=1).out
    assert "error: claude: 1 file missing: .claude/rules/new.md\n    fix: run `agnostic-ai sync`" in out


def test_text_beside_the_block(synced):
    synced.write("AGENTS.md", SENTENCE + "\n" + synced.read("AGENTS.md"))
    assert "your own text in AGENTS.md" in found(synced, "duplicate")[0]["message"]


def test_hand_written_content_that_reaches_one_tool(synced):
    synced.write("CLAUDE.md", "Only Claude knows.\n\n" + synced.read("CLAUDE.md"))
    synced.write(".claude/skills/mine/SKILL.md", "Mine.\n")
    synced.write(".mcp.json", '{"mcpServers": {"db": {"command": "x"}}}')
    [finding] = found(synced, "reach")
    assert finding["targets"] == ["codex"]
    assert all(name in finding["message"] for name in ("CLAUDE.md", "skills/mine", "`db`"))
    assert "import claude" in finding["remedy"]


@pytest.mark.parametrize("folder", [".github/agents", ".claude/commands", ".claude/rules"])
def test_a_readme_that_import_leaves_is_no_content_to_share(synced, folder):
    synced.manifest("claude, codex, copilot")
    synced.write(f"{folder}/README.md", "What this folder holds.\n")
    synced.sync()
    assert found(synced, "reach") == []


def test_caps_and_budgets(synced):
    synced.write(".codex/config.toml", "project_doc_max_bytes = 100\n")
    assert "cuts them at 100" in found(synced, "cap")[0]["message"]
    synced.write(".codex/config.toml", "")
    assert found(synced, "cap") == found(synced, "budget") == []
    synced.manifest("codex", "lint: {instructions-words: 5, description-chars: 3, codex-chain-bytes: 50}")
    assert len(found(synced, "budget")) == 3


@pytest.mark.parametrize(("length", "is_cut"), [(15_000, False), (25_000, True)])
def test_a_cap_in_characters_is_not_measured_in_bytes(project, length, is_cut):
    project.manifest("hermes")
    project.spec("AGNOSTIC_AI.md", "語" * length + "\n")
    assert ("characters and it cuts them" in project.sync().err) == is_cut
    assert ["characters and it cuts them" in finding["message"] for finding in found(project, "cap")] == [True] * is_cut
    [load] = project.run("doctor", "--json", status=None).json["harnesses"]
    assert load["tokens"] == pytest.approx(min(length, 20_000) * 3 / 4, rel=0.02)


def test_a_lost_restriction_until_it_is_accepted(project):
    project.spec("agents/a.md", "---\ntools: Read\n---\nLook.\n")
    project.sync()
    [finding] = found(project, "lost")
    assert finding["file"] == ".agnostic-ai/agents/a.md"
    project.manifest(more=f"coverage: {{accept: [{finding['remedy'].split('`')[-4]}]}}")
    project.run("doctor")


def test_hooks_await_trust(project, home):
    project.spec("hooks/h.yaml", "on: session-start\ncommand: x\n")
    project.sync()
    assert {finding["level"] for finding in found(project, "trust")} == {"note"}

    config = f"[projects.'{project.root}']\ntrust_level = 'trusted'\n"
    home.write(".codex/config.toml", config)
    [finding] = found(project, "trust")
    assert (finding["level"], "/hooks" in finding["remedy"]) == ("warning", True)

    key = f"{project / '.codex/hooks.json'}:session_start:0:0"
    home.write(".codex/config.toml", f"{config}[hooks.state.'{key}']\ntrusted_hash = 'x'\n")
    assert found(project, "trust") == []
    os.utime(project / ".codex/hooks.json", (time.time() + 60,) * 2)
    assert "changed since" in found(project, "trust")[0]["message"]


def test_programs_missing_from_path(project, monkeypatch):
    project.manifest(more="builtins: [memory]")
    project.spec("mcps/db.yaml", "command: no-such-server\nenv: {K: '${UNSET_KEY}'}\n")
    project.sync()
    assert ["no-such-server" in finding["message"] for finding in found(project, "path") if finding["file"]] == [True]
    assert "UNSET_KEY" in found(project, "variable")[0]["message"]
    monkeypatch.setenv("PATH", str(project.root))
    assert "`agnostic-ai` is not on PATH" in found(project, "path")[0]["message"]


def test_a_server_in_the_project_is_not_sought_on_path_and_an_editor_fills_its_own_variables(project):
    project.spec(
        "mcps/db.yaml", "command: ./bin/db\nargs: ['${workspaceFolder}', '${MODE:-fast}', '${env:UNSET_KEY}']\n"
    )
    project.sync()
    [finding] = found(project, "path")
    assert finding["message"].startswith("`./bin/db` is missing")
    assert [finding["message"] for finding in found(project, "variable")] == ["not set in this shell: UNSET_KEY"]


def test_recent_hook_failures(synced):
    synced.run("hook", "no-such-hook", "--target", "claude", stdin={})
    log = ".agnostic-ai/local/state/hook-failures.jsonl"
    synced.write(log, synced.read(log) + 'junk\n[]\n{"time": 1, "hook": "old", "target": "", "cause": ""}\n')
    [finding] = found(synced, "hook-failure")
    assert "no-such-hook" in finding["message"]


@pytest.mark.parametrize(
    ("target", "path", "is_loaded"),
    [("windsurf", ".windsurf/rules/a.md", True), ("cursor", ".agents/rules/a.mdc", False)],
)
def test_a_rule_in_a_second_folder_counts_only_if_the_folder_is_the_harnesses(project, target, path, is_loaded):
    project.manifest(target)
    project.write(path, f"---\nalwaysApply: true\n---\n{SENTENCE}")
    assert (path in loaded(project, target)) == is_loaded


def test_a_hook_is_shown_without_its_wrapping(project):
    project.manifest("claude, cursor", "builtins: [guards]")
    project.sync()
    shown = project.run("doctor", "-v", status=None).out
    assert "hook in .claude/settings.json: agnostic-ai hook guard" in shown
    assert "export PATH" not in shown


def test_dead_links(project):
    project.write("docs/real.md", "x\n")
    project.spec("skills/other/SKILL.md", "Other.\n")
    project.spec("skills/s/refs/a b.md", "[up](../SKILL.md) [lost](lost.md)\n")
    links = "[a](refs/a%20b.md#top) [b](../other/SKILL.md) [c](docs/real.md) [d](https://example.com) `[e](code.md)`"
    links += " [PR](URL) [file](path/to/file.ext) handlers[0]('id')"
    project.spec(
        "skills/s/SKILL.md", f"{links}\n[f](gone.md) [g](out/made.md) [i](docs/real.md:82)\n```\n[h](fenced.md)\n```\n"
    )
    project.manifest(more="doctor: {check-references: {ignore: ['out/*']}}")
    assert [finding["message"].split()[3] for finding in found(project, "dead-link")] == ["gone.md", "lost.md"]


def test_a_name_that_the_home_has_too(synced, home):
    home.write(".claude/skills/deploy/SKILL.md", "Another.\n")
    assert found(synced, "name-clash")
    synced.manifest(more="sync: {allow-global-names: [deploy]}")
    assert not found(synced, "name-clash")


def test_broken_user_files_do_not_stop_doctor(synced, home):
    home.write(".claude.json", "{")
    home.write(".codex/config.toml", b"\xff\x00")
    home.write(".claude/agents/a.md", "---\nname: [\n---\n")
    synced.run("doctor")


def test_global(project, home):
    home.spec("rules/a.md", SENTENCE)
    assert "sync --global" in project.run("doctor", "--global", status=1).out
    project.sync("--global")
    assert "~/.codex/AGENTS.md" in project.run("doctor", "--global").out
    assert "~/.agnostic-ai/rules/a.md" in project.run("why", "--global", "~/.codex/AGENTS.md").out
    assert project.run("status", "--global", "--json").json["in_sync"]


def test_why_names_specs_and_layers(synced):
    synced.manifest(more="builtins: [handoff]\ngitignore: {enabled: true}")
    synced.spec("local/rules/always.md", "::parent\nMine.\n")
    synced.spec("mcps/db.yaml", "command: db\n")
    synced.sync()
    out = synced.run("why", "rules/always.md", cwd=".claude").out
    assert "from .agnostic-ai/local/rules/always.md (local), over .agnostic-ai/rules/always.md (project)" in out
    assert "(builtin)" in synced.run("why", ".claude/skills/handoff").out
    assert "mcpServers.db for claude: in sync" in synced.run("why", ".mcp.json").out
    feeds = synced.run("why", ".agnostic-ai/rules/scoped.md", "--json").json["feeds"]
    assert sorted(part["path"] for part in feeds) == [".claude/rules/scoped.md", "AGENTS.md"]


def test_why_for_other_files(synced):
    synced.write(".claude/rules/mine.md", "Mine.\n")
    assert "Loaded by claude." in synced.run("why", ".claude/rules/mine.md", status=1).out
    assert "did you mean `AGENTS.md`" in synced.run("why", "AGENT.md", status=2).err


def test_status(synced):
    assert "in sync" in synced.run("status").out
    synced.spec("rules/new.md", "New.\n")
    synced.spec("memory/fact.md", "A fact.\n")
    status = synced.run("status", "--json").json
    assert status["drift"][".claude/rules/new.md"] == "missing"
    assert (status["specs"]["rules"], status["memory"]["project"], status["in_sync"]) == (3, 1, False)


def test_one_loss_in_several_harnesses_is_one_finding_with_a_remedy_that_works(project):
    project.manifest("claude, codex, copilot")
    project.spec("hooks/done.yaml", "on: stop\ntype: prompt\nprompt: Done?\n")
    project.sync()
    [finding] = [one for one in report(project)["findings"] if "`prompt` hooks" in one["message"]]
    assert finding["targets"] == ["codex", "copilot"]
    project.manifest("claude, codex, copilot", f"coverage: {{accept: [{finding['remedy'].split('`')[1]}]}}")
    assert "`prompt` hooks" not in project.run("doctor", status=None).out


def test_import_is_not_offered_for_what_it_does_not_take(project):
    project.manifest("codex, opencode")
    project.write("docs/design.md", SENTENCE)
    project.write("opencode.json", '{"instructions": ["docs/design.md"], "mcp": {"off": {"enabled": false}}}')
    project.sync()
    [finding] = found(project, "reach")
    assert finding["message"].endswith("docs/design.md")
    assert "into a rule" in finding["remedy"]


def test_why_gives_a_note_once_for_all_its_harnesses(project):
    project.manifest("codex, opencode")
    project.spec("rules/ts.md", "---\nglobs: '*.ts'\n---\nStrict.\n")
    [note] = project.run("why", "AGENTS.md", "--json").json["notes"]
    assert note.startswith("codex, opencode: ")


def test_why_knows_a_user_file_without_the_global_flag(project, home):
    home.write(".agnostic-ai/agnostic-ai.yaml", "targets: [claude]\n")
    home.spec("AGNOSTIC_AI.md", SENTENCE)
    project.sync("--global")
    assert "from ~/.agnostic-ai/AGNOSTIC_AI.md" in project.run("why", "~/.claude/CLAUDE.md").out
