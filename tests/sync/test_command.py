"""The flags of `sync`, and `init`, `validate` and `list`."""

import pytest
from support import Project


@pytest.fixture(autouse=True)
def rule(project):
    project.spec("rules/a.md", "RULE\n")


def test_a_misspelt_target_is_an_error(project):
    assert "did you mean `claude`?" in project.check("--only", "claud", status=2).err


@pytest.mark.parametrize("flags", [("--only", "Claude"), ("--except", "codex"), ("-t", "claude-code")])
def test_target_flags_filter_writes(project, flags):
    project.sync(*flags)
    assert list(project.outputs()) == [".claude/rules/a.md", ".gitattributes", "CLAUDE.md"]
    project.check(*flags)
    assert project.drift() == {"AGENTS.md": "missing"}
    project.sync()
    project.sync(*flags)
    project.check()


def test_the_detected_targets_are_the_same_in_every_clone(project):
    project.write("agnostic-ai.yaml", "")
    project.write(".cursor/mcp.json", "{}")
    assert "sync uses cursor." in project.sync().err
    project.commit()
    clone = project.clone()
    clone.write(".gemini/settings.json", "{}")
    assert clone.check("--json").json["targets"] == ["cursor"]


def test_with_no_harness_files_the_targets_are_claude_and_codex(project):
    project.write("agnostic-ai.yaml", 'requires: ">=0.81.0"\nbuiltins: [handoff, memory]\n')
    assert "sync uses claude, codex." in project.sync().err


def test_the_manifest_is_found_from_a_subfolder(project):
    project.write("src/deep/x", "")
    project.run("sync", cwd="src/deep")
    assert project.has("AGENTS.md")


def test_json_and_github_output(project):
    assert (
        "::error file=AGENTS.md::missing: from: .agnostic-ai/rules/a.md"
        in project.check("--format", "github", status=1).out
    )
    report = project.sync("--json").json
    assert (report["version"], report["command"], report["errors"]) == ("1", "sync", [])
    assert ("codex", "AGENTS.md", "create") in [(w["target"], w["path"], w["action"]) for w in report["writes"]]
    assert project.sync("--json").json["writes"] == []
    assert project.sync("-q").text == ""


def test_errors_are_json_too(project):
    project.spec("rules/bad.md", "---\nglob: x\n---\n")
    [error] = project.sync("--json", status=2).json["errors"]
    assert (error["file"], error["line"]) == (".agnostic-ai/rules/bad.md", 2)


def test_on_unsupported_error_fails_for_a_whole_spec_only(project):
    project.manifest(more="on-unsupported: error\nbuiltins: [handoff, memory]")
    project.spec("agents/a.md", "---\ntools: Read\ncolor: red\n---\nAgent.\n")
    project.sync()
    project.spec("commands/c.md", "Command.\n")
    project.spec("skills/c.md", "Codex would need this skill's name for the command.\n")
    assert "commands/c.md" in project.sync(status=1).err
    assert not project.holding("Command.")


def test_accepted_notes_do_not_fail(project):
    project.spec("agents/a.md", "---\ntools: Read\n---\nAgent.\n")
    project.manifest(more="coverage: {fail-on-notes: true}")
    project.sync(status=1)
    project.manifest(more="coverage: {fail-on-notes: true, accept: [{target: codex, kind: agents, field: tools}]}")
    assert project.sync().err == ""


def test_init_detects_harnesses_and_its_demo_syncs(tmp_path):
    fresh = Project(tmp_path / "fresh")
    assert "agnostic-ai init" in fresh.sync(status=2).err
    fresh.write("GEMINI.md", "mine\n")
    fresh.run("init", "--demo")
    assert fresh.data("agnostic-ai.yaml")["targets"] == ["gemini"]
    assert "Valid" in fresh.run("validate").out
    assert "reviewer" in [spec["name"] for spec in fresh.run("list", "agent", "--json").json["specs"]]
    fresh.sync()
    fresh.check()
    fresh.run("init", status=2)
