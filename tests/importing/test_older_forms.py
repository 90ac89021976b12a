"""Files in a form that their harness has since replaced."""

import pytest

MODE = "---\ndescription: Plans\ntools: ['codebase', 'edit/editFiles', 'tracker/fetch']\n---\nPLAN\n"


@pytest.mark.parametrize("by_a_colleague", [False, True])
def test_a_chat_mode_becomes_an_agent_with_its_tools(repo, by_a_colleague):
    repo.write(".github/chatmodes/Deep plan.chatmode.md", MODE)
    repo.commit()
    before = repo.outputs()
    assert "without tracker/fetch," in repo.run("import", "all", "claude").err
    repo.commit()
    synced = repo.clone() if by_a_colleague else repo
    synced.sync()
    assert synced.holding("PLAN") == [".claude/agents/Deep-plan.md", ".github/chatmodes/Deep plan.chatmode.md"]
    own = synced.frontmatter(".github/chatmodes/Deep plan.chatmode.md")
    assert own["tools"] == ["codebase", "edit/editFiles", "tracker/fetch"]
    assert synced.frontmatter(".claude/agents/Deep-plan.md")["tools"] == "Read, Grep, Glob, Edit, Write"
    repo.run("clean")
    assert repo.outputs() == before


def test_a_chat_mode_that_was_copied_to_an_agent_is_one_spec(repo):
    repo.write(".github/chatmodes/plan.chatmode.md", MODE)
    repo.write(".github/agents/plan.agent.md", MODE)
    repo.run("import", "all")
    repo.sync()
    assert repo.holding("PLAN") == [".github/agents/plan.agent.md", ".github/chatmodes/plan.chatmode.md"]
    assert [file.name for file in (repo / ".agnostic-ai/agents").iterdir()] == ["plan.md"]


def test_a_qwen_command_in_toml(repo):
    repo.write(".qwen/commands/ship.toml", 'description = "Ships"\nprompt = "SHIP {{args}}"\n')
    assert not repo.run("import", "all").err
    repo.sync()
    assert repo.holding("SHIP {{args}}") == [".qwen/commands/ship.toml"]


@pytest.mark.parametrize(
    ("target", "path", "spec"),
    [
        ("cline", ".clinerules/skills/pdf/SKILL.md", "skills/pdf/SKILL.md"),
        ("cline", ".cline/rules/pdf.md", "rules/pdf.md"),
        ("copilot", ".github/agents/pdf.prompt.md", "commands/pdf.md"),
        ("antigravity", ".agent/skills/pdf/SKILL.md", "skills/pdf/SKILL.md"),
        ("antigravity", ".agent/workflows/pdf.md", "commands/pdf.md"),
        ("antigravity", ".agents/workflows/pdf.md", "commands/pdf.md"),
        ("windsurf", ".windsurf/workflows/pdf.md", "commands/pdf.md"),
    ],
)
def test_a_file_in_a_second_place_becomes_one_spec(repo, target, path, spec):
    text = "---\ndescription: PDF files\n---\nTEXT\n"
    repo.write(path, text)
    repo.commit()
    writes = repo.run("import", target, "--json").json["writes"]
    assert [write["path"] for write in writes] == ["agnostic-ai.yaml", f".agnostic-ai/{spec}"]
    repo.sync()
    assert repo.holding("TEXT\n") == [path]
    assert repo.read(path) == text
    fields = repo.frontmatter(f".agnostic-ai/{spec}")
    assert (fields["description"], fields["places"]) == ("PDF files", {target: path})
