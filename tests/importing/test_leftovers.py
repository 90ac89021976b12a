"""Import says what it passes over, and what it makes public."""

SKILL = "---\ndescription: Deploy\n---\nSteps.\n"


def left(project, *tools):
    return {remark["origin"] for remark in project.run("import", *tools, "--json").json["left"]}


def test_documents_of_an_unknown_kind_are_named(project):
    project.write("AGENTS.md", "Shared.\n")
    project.write("AGENTS.override.md", "Instead.\n")
    project.write(".windsurf/workflows/ship.md", "Ship.\n")
    project.write(".windsurf/rules/style.md", "Style.\n")
    project.write(".windsurf/README.md", "About.\n")
    assert left(project, "codex", "windsurf") == {"AGENTS.override.md", ".windsurf/workflows/ship.md"}


def test_folders_named_in_the_singular_are_read(project):
    project.manifest("opencode")
    project.write(".opencode/agent/helper.md", "---\ndescription: Helps\n---\nHELPER\n")
    project.write(".opencode/command/ship.md", "SHIP\n")
    before = project.outputs()
    assert not left(project, "opencode")
    project.sync()
    assert project.holding("HELPER") == [".opencode/agents/helper.md"]
    assert project.holding("SHIP") == [".opencode/commands/ship.md"]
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
