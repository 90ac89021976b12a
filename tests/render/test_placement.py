"""Each item is put where the set of targets loads it once."""

import pytest
from support import EIGHT, Project


@pytest.fixture(autouse=True)
def source(project):
    project.spec("AGNOSTIC_AI.md", "ROOT-TEXT\n")
    project.spec("rules/always.md", "ALWAYS-TEXT\n")
    project.spec("skills/s/SKILL.md", "SKILL-TEXT\n")


@pytest.mark.parametrize(
    ("targets", "root", "rule", "skills"),
    [
        ("claude", "CLAUDE.md", ".claude/rules/always.md", ".claude"),
        ("gemini", "GEMINI.md", "GEMINI.md", ".gemini"),
        ("cursor", "AGENTS.md", ".cursor/rules/always.mdc", ".cursor"),
        ("copilot", ".github/copilot-instructions.md", ".github/instructions/always.instructions.md", ".github"),
        ("copilot, gemini", "AGENTS.md", "AGENTS.md", ".gemini .github"),
        ("codex, cursor, gemini", "AGENTS.md", "AGENTS.md", ".agents"),
        (EIGHT, ".claude/CLAUDE.md AGENTS.md", ".claude/rules/always.md AGENTS.md", ".agents .claude"),
    ],
)
def test_where_the_text_goes(project, targets, root, rule, skills):
    project.manifest(targets)
    project.sync()
    assert project.holding("ROOT-TEXT") == root.split()
    assert project.holding("ALWAYS-TEXT") == rule.split()
    assert project.holding("SKILL-TEXT") == [f"{folder}/skills/s/SKILL.md" for folder in skills.split()]


def test_the_order_of_targets_changes_nothing(project):
    project.manifest(EIGHT)
    project.spec("rules/fenced.md", "::target codex\nA\n::end\n::targets factory Gemini\nB {{$SKILLS_DIR}}\n::end\n")
    project.sync()
    project.manifest(", ".join(reversed(EIGHT.split(", "))))
    assert project.sync("--json").json["writes"] == []


@pytest.mark.parametrize(
    ("link", "file"), [("AGENTS.md", "CLAUDE.md"), ("CLAUDE.md", "AGENTS.md"), ("GEMINI.md", "AGENTS.md")]
)
def test_a_linked_entry_file_is_one_file(project, link, file):
    project.manifest("claude, codex, gemini", "builtins: [memory]")
    project.write(file, "mine\n")
    (project / link).symlink_to(file)
    project.sync()
    project.check()
    assert (project / link).is_symlink()
    assert [project.read(file).count(text) for text in ("mine", "ROOT-TEXT", "ALWAYS-TEXT", "\n@")] == [1, 1, 1, 0]
    assert not project.has(".claude/rules/always.md")
    assert len(project.holding("@.agnostic-ai/memory") + project.holding("@../.agnostic-ai/memory")) == 1


def test_claude_keeps_loading_a_hand_written_agents_file(project):
    project.write("AGENTS.md", "mine\n")
    project.sync()
    assert "\n@AGENTS.md\n" in project.read("CLAUDE.md")
    assert project.holding("ROOT-TEXT") == project.holding("ALWAYS-TEXT") == ["AGENTS.md"]


def test_claude_is_kept_from_the_shared_file_when_it_has_only_rules(project):
    (project / ".agnostic-ai/AGNOSTIC_AI.md").unlink()
    project.sync()
    assert "rules load from `.claude/rules/`" in project.read("CLAUDE.md")


def test_claude_keeps_loading_a_hand_written_file_in_a_subfolder(project):
    project.write("pkg/AGENTS.md", "mine\n")
    project.spec("rules/scoped.md", "---\nscope: pkg\n---\nSCOPED\n")
    project.sync()
    project.check()
    assert "\n@AGENTS.md\n" in project.read("pkg/CLAUDE.md")
    assert project.holding("SCOPED") == ["pkg/AGENTS.md"]


def test_the_users_own_import_is_not_doubled(project):
    project.write("CLAUDE.md", "@AGENTS.md\n")
    project.sync()
    assert project.read("CLAUDE.md") == "@AGENTS.md\n"
    assert project.holding("ROOT-TEXT") == ["AGENTS.md"]


def test_opencode_keeps_loading_a_hand_written_claude_file(project):
    project.manifest("claude, opencode")
    project.write("CLAUDE.md", "mine\n")
    project.sync()
    assert project.data("opencode.json")["instructions"] == ["CLAUDE.md"]
    assert project.holding("ROOT-TEXT") == [".claude/CLAUDE.md", "AGENTS.md"]


def test_copilot_keeps_the_servers_that_a_new_file_hides(project):
    project.manifest("claude, copilot")
    project.write(".github/mcp.json", '{"mcpServers": {"mine": {"command": "mine"}}}')
    project.spec("mcps/db.yaml", "command: db\n")
    project.sync()
    project.check()
    assert set(project.data(".mcp.json")["mcpServers"]) == {"db", "mine"}


def test_each_reader_of_a_shared_server_file_is_warned_of_a_lost_filter(project):
    project.manifest("claude, codebuddy")
    project.spec("mcps/db.yaml", "command: db\ndisabledTools: [drop]\n")
    assert sorted(warning["target"] for warning in project.sync("--json").json["warnings"]) == ["claude", "codebuddy"]


def test_factory_keeps_the_hooks_in_its_settings(project):
    project.manifest("factory")
    project.write(".factory/settings.json", '{"hooks": {"Stop": [{"hooks": [{"command": "mine"}]}]}}')
    project.spec("hooks/h.yaml", "on: stop\ncommand: OURS\n")
    project.sync()
    project.check()
    assert project.holding("OURS") == [".factory/settings.json"]


def test_text_for_one_target_stays_out_of_the_others_files(project):
    project.manifest("claude, codex, gemini")
    project.spec("AGNOSTIC_AI.md", "::target claude\nFOR-CLAUDE\n::end\n::target gemini\nFOR-GEMINI {{$SKILL:s}}\n")
    project.spec("rules/codex.md", "---\ntarget: codex\n---\nFOR-CODEX {{$SKILL:s}} {{$AGENTS_DIR}}\n")
    project.sync()
    assert project.holding("FOR-CLAUDE") == ["CLAUDE.md"]
    assert project.holding("FOR-GEMINI the s skill") == ["GEMINI.md"]
    assert project.holding("FOR-CODEX $s .codex/agents") == ["AGENTS.md"]


@pytest.mark.parametrize(("mode", "files"), [("inline", ["AGENTS.md"]), ("pointer", [".cursor/rules/ts.mdc"])])
def test_a_glob_rule_is_never_in_two_files_of_one_harness(project, mode, files):
    project.manifest("codex, cursor", f"sync: {{glob-rules: {mode}}}")
    project.spec("rules/ts.md", "---\nglobs: '*.ts'\n---\nTYPED\n")
    project.sync()
    assert project.holding("TYPED") == files
    assert "Applies to: `*.ts`" in project.read("AGENTS.md")
    assert ("`.agnostic-ai/rules/ts.md`" in project.read("AGENTS.md")) == (mode == "pointer")


def test_a_leak_is_a_note(project):
    project.manifest("codex, factory")
    project.spec("rules/codex.md", "---\ntarget: codex\n---\nText\n")
    assert "note: factory: .agnostic-ai/rules/codex.md: not meant for" in project.sync("-v").err


def test_a_scoped_rule_goes_to_its_folder(project):
    project.manifest("claude, codex, gemini")
    project.write("pkg/x", "")
    project.spec("rules/pkg/api.md", "# Title\nSCOPED\n```\n# code\n```\n")
    project.sync()
    assert project.holding("SCOPED") == [".claude/rules/api.md", "pkg/AGENTS.md"]
    assert "#### Title\nSCOPED\n```\n# code" in project.read("pkg/AGENTS.md")
    assert "\n@AGENTS.md\n" in project.read("pkg/GEMINI.md")
    assert "`pkg/AGENTS.md`" in project.read("AGENTS.md")


@pytest.mark.parametrize(("root", "package"), [(40, 0), (30, 5)])
def test_text_past_the_codex_cap_raises_it_and_warns(tmp_path, root, package):
    project = Project(tmp_path / "big")
    project.manifest("codex")
    project.spec("AGNOSTIC_AI.md", "x" * 1024 * root)
    project.spec("rules/p.md", "---\nscope: pkg\n---\n" + "y" * 1024 * package)
    assert "cuts them at 32,768" in project.sync().err
    assert project.data(".codex/config.toml") == {"project_doc_max_bytes": 65536}
    project.check()
