"""The guards on edits: generated files, protected paths and the vault's originals."""

import pytest

SKILL = ".claude/skills/deploy/SKILL.md"


@pytest.fixture(autouse=True)
def synced(project):
    project.manifest("claude, codex", "builtins: [guards]")
    project.write("AGENTS.md", "My own notes.\n")
    project.write(".mcp.json", '{"mcpServers": {"mine": {"command": "my-server"}}}\n')
    project.spec("AGNOSTIC_AI.md", "Use tabs.\n")
    project.spec("skills/deploy/SKILL.md", "---\ndescription: Deploy\n---\nSteps.\n")
    project.spec("mcps/docs.yaml", "command: docs-server\n")
    project.sync()


def refusal(project, tool, *flags, **arguments):
    result = project.run("hook", "guard", *flags, stdin={"tool_name": tool, "tool_input": arguments})
    assert result.err == ""
    return result.json["hookSpecificOutput"]["permissionDecisionReason"] if result.out else ""


def replace(project, file, old, new):
    return refusal(project, "Edit", file_path=str(project / file), old_string=old, new_string=new)


def test_a_generated_file_names_its_spec(project):
    assert "Edit .agnostic-ai/skills/deploy/SKILL.md instead" in replace(project, SKILL, "Steps", "More")
    for command in (f"sed -i s/a/b/ {SKILL}", f"echo x >> {SKILL}", f"cp notes {SKILL}", "rm .claude/skills/*/*"):
        assert "generated" in refusal(project, "Bash", command=command), command
    assert not refusal(project, "Bash", command=f"cat {SKILL} > copy.md")
    assert not replace(project, ".agnostic-ai/skills/deploy/SKILL.md", "Steps", "More")
    assert not refusal(project, "Write", file_path=".claude/skills/mine/SKILL.md", content="x")


def test_a_fresh_clone_names_the_spec_too(project):
    project.commit()
    assert ".agnostic-ai/AGNOSTIC_AI.md" in replace(project.clone(), "AGENTS.md", "Use tabs", "Use spaces")


def test_only_the_managed_block_is_kept(project):
    assert ".agnostic-ai/AGNOSTIC_AI.md" in replace(project, "AGENTS.md", "Use tabs", "Use spaces")
    assert not replace(project, "AGENTS.md", "My own", "Our")
    assert not refusal(project, "Write", file_path="AGENTS.md", content=project.read("AGENTS.md") + "More.\n")
    assert refusal(project, "Write", file_path="AGENTS.md", content="All new.\n")
    assert not refusal(project, "Bash", command="echo More >> AGENTS.md")
    assert refusal(project, "Bash", command="echo More > AGENTS.md")
    assert not refusal(project, "Bash", command="sed -i 's/My own/Our/' AGENTS.md")
    assert refusal(project, "Bash", command="sed -i 's/tabs/spaces/g' AGENTS.md")
    assert not refusal(project, "Bash", command="sed -i.bak -E -e '/^My own/d' -e 's/(notes)/\\1!/' AGENTS.md")
    assert not refusal(project, "Bash", command="sed -i '' 's/My own/Our/' AGENTS.md")
    assert refusal(project, "Bash", command="sed -i '/tabs/d' AGENTS.md")
    assert refusal(project, "Bash", command="sed 's/My own/Our/' notes.md > AGENTS.md")


@pytest.mark.parametrize(("line", "is_refused"), [("Use tabs.", True), ("My own notes.", False)])
def test_a_patch_is_judged_by_its_result(project, line, is_refused):
    patch = f"*** Begin Patch\n*** Update File: AGENTS.md\n@@\n-{line}\n+Other.\n*** End Patch"
    assert bool(refusal(project, "apply_patch", "--target", "codex", command=patch)) == is_refused


@pytest.mark.parametrize("tool", ["Write", "mcp__desktop__write_file"])
@pytest.mark.parametrize("file", ["AGENTS.md", ".env"])
def test_a_tool_that_appends_overwrites_nothing(project, tool, file):
    project.write(".env", "KEY=made-up\n")
    assert not refusal(project, tool, path=file, content="PORT=1\n", mode="append")
    assert refusal(project, tool, path=file, content="PORT=1\n", mode="overwrite")
    assert "generated" in refusal(project, tool, path=SKILL, content="More.\n", mode="append")


@pytest.mark.parametrize("tool", ["edit", "file_system.edit"])
def test_vibes_edit_is_known_by_each_releases_name(project, tool):
    project.manifest("claude, vibe", "builtins: [guards]")
    project.sync()
    call = {"tool_name": tool, "tool_input": {"file_path": SKILL, "old_string": "Steps", "new_string": "More"}}
    reply = project.run("hook", "guard", "--target", "vibe", stdin=call).json
    assert (reply["decision"], "`generated`" in reply["reason"]) == ("deny", True)


def test_only_owned_entries_are_kept(project):
    assert ".agnostic-ai/mcps/docs.yaml" in replace(project, ".mcp.json", "docs-server", "other")
    assert not replace(project, ".mcp.json", "my-server", "other")


def test_protected_paths_and_originals(project):
    project.spec("settings/p.yaml", "protected: {paths: [lib/vendor], reason: It is upstream's.}\n")
    project.write("lib/vendor/a.py", "")
    project.spec("vault/raw/paper.md", "")
    assert "It is upstream's." in replace(project, "lib/vendor/a.py", "a", "b")
    assert "protected" in refusal(project, "Bash", command="rm -rf lib")
    assert "original sources" in refusal(project, "Write", file_path=".agnostic-ai/vault/raw/new.md", content="")
    assert "original sources" in refusal(project, "Bash", command="mv .agnostic-ai/vault/raw/paper.md .")
    assert not refusal(project, "Write", file_path=".agnostic-ai/vault/wiki/paper.md", content="")
    assert not refusal(project, "Read", file_path=".agnostic-ai/vault/raw/paper.md")
    project.manifest("claude", "builtins: [guards]\nvault: {path: notes}")
    assert "notes/raw/" in refusal(project, "Bash", command="echo x > notes/raw/a.md")


@pytest.mark.parametrize("name", [".agnostic-ai/vault", "notes"])
def test_the_originals_of_a_global_vault_are_kept(project, home, name):
    vault = home.root / name
    project.run("vault", "init", "--global", str(vault))
    home.write(f"{name}/raw/paper.md", "Text")
    project.spec("vault/raw/teams.md", "Text")
    for path in (vault / "raw/paper.md", project.root / ".agnostic-ai/vault/raw/teams.md"):
        assert "original sources" in refusal(project, "Write", file_path=str(path), content="")
    assert not refusal(project, "Write", file_path=str(vault / "wiki/raw/paper.md"), content="")
    assert not refusal(project, "Write", file_path="data/raw/survey.csv", content="")
    project.manifest("claude", "builtins: [guards]\nvault: {path: docs}")
    assert "original sources" in refusal(project, "Write", file_path=str(vault / "raw/paper.md"), content="")


def test_a_relative_vault_path_of_the_home_starts_in_the_home(project, home):
    home.spec("agnostic-ai.yaml", "targets: [claude]\nbuiltins: [guards]\nvault: {path: notes}\n")
    project.sync("--global")
    project.manifest()
    paper = home.root / ".agnostic-ai/notes/raw/paper.md"
    assert "original sources" in refusal(project, "Write", "--global", file_path=str(paper), content="")
    assert not refusal(project, "Write", "--global", file_path="notes/raw/paper.md", content="")


def test_the_folder_of_originals_may_have_capitals(project):
    project.spec("vault/Raw/paper.md", "Text")
    assert "original sources" in refusal(project, "Write", file_path=".agnostic-ai/vault/Raw/paper.md", content="")


def test_a_guard_in_the_home_knows_both_sets_of_files(project, home):
    home.spec("agnostic-ai.yaml", "targets: [claude]\nbuiltins: [guards]\n")
    home.spec("skills/mine/SKILL.md", "---\ndescription: Mine\n---\nSteps.\n")
    project.sync("--global")
    assert not refusal(project, "Read", "--global", file_path=".env")  # the project's own hook answers
    project.manifest()
    project.spec("settings/p.yaml", "protected: {paths: [vendor]}\n")
    assert "protected" in refusal(project, "Write", "--global", file_path="vendor/a.py", content="")
    assert "sync --global" in refusal(project, "Write", "--global", file_path="~/.claude/skills/mine/SKILL.md")
