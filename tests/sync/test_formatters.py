"""A formatter's changes, as Prettier makes them, are no drift."""

import json

import pytest

RULE = ".claude/rules/ts.md"
BODY = "* Use *strict* types in every file of this project.\n\n```sh\nnpm test\n```\n"


def respell(project, names):
    for name in names:
        text = project.read(name)
        if name.endswith(".json"):
            text = json.dumps(json.loads(text), indent="\t")
        else:
            text = text.replace('"*.ts"', "'*.ts'").replace("* Use *strict*", "- Use _strict_")
            text = text.replace("file of", "file\n  of")
        (project / name).write_text(text)


@pytest.fixture
def formatted(project):
    project.spec("rules/ts.md", f'---\nglobs: "*.ts"\n---\n\n{BODY}')
    project.spec("AGNOSTIC_AI.md", BODY)
    project.spec("mcps/db.yaml", "command: db\nargs: [a]\n")
    project.sync()
    project.commit()
    respell(project, [RULE, "AGENTS.md", ".mcp.json"])
    assert len(project.git("diff", "--name-only").split()) == 3
    return project


@pytest.mark.parametrize("with_source", [True, False])
def test_respelled_outputs_keep_their_bytes(formatted, with_source):
    if with_source:
        respell(formatted, [".agnostic-ai/rules/ts.md", ".agnostic-ai/AGNOSTIC_AI.md"])
    before = formatted.outputs()
    formatted.check()
    formatted.commit()
    for checkout in (formatted, formatted.clone()):
        checkout.check()
        checkout.sync()
        assert checkout.outputs() == before
        assert checkout.git("status", "--short") == ""


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_respelled_output_follows_its_source(formatted, is_committed):
    if is_committed:
        formatted.commit()
    formatted.spec("rules/ts.md", '---\nglobs: "*.ts"\n---\n\nNew text.\n')
    formatted.spec("AGNOSTIC_AI.md", "New text.\n")
    assert set(formatted.drift().values()) == {"stale"}
    assert "backup" not in formatted.sync().out
    assert not formatted.holding("strict")


def test_a_formatters_commit_is_no_edit_in_a_clone(formatted):
    formatted.commit()
    clone = formatted.clone()
    clone.spec("AGNOSTIC_AI.md", "New text.\n")
    assert set(clone.drift().values()) == {"stale"}


@pytest.mark.parametrize("name", [RULE, "AGENTS.md"])
@pytest.mark.parametrize(("old", "new"), [("every", "any"), ("npm test", "npm  test")])
def test_an_edit_among_the_respelling_is_an_edit(formatted, name, old, new):
    (formatted / name).write_text(formatted.read(name).replace(old, new))
    assert formatted.drift() == {name: "edited"}


def test_clean_removes_respelled_outputs(formatted):
    formatted.run("clean")
    assert not formatted.outputs()


@pytest.mark.parametrize(
    ("name", "old", "new"), [("run.js", "f('a')\n", 'f("a");\n'), ("a.yaml", "a: 1\n", "a: 1 # Why.\n")]
)
def test_a_small_change_to_a_skills_file_is_passed_on(project, name, old, new):
    project.spec("skills/s/SKILL.md", "---\ndescription: S\n---\nSkill.\n")
    for text in (old, new):
        project.spec(f"skills/s/{name}", text)
        project.sync()
        assert project.read(f".claude/skills/s/{name}") == text


def test_json_is_laid_out_as_prettier_would(project):
    short, long = ["a", "b"], ["a" * 40, "b" * 40]
    for arguments, text in ((short, '"args": ["a", "b"]'), (long, '"args": [\n        "aaa'), (short, '["a", "b"]')):
        project.spec("mcps/db.yaml", f"command: db\nargs: {arguments}\n")
        project.sync()
        assert text in project.read(".mcp.json")


def test_the_sample_in_the_handoff_skill_has_prettiers_blank_line(project):
    project.manifest(more="builtins: [handoff]")
    project.sync()
    assert "```md\n# Handoff\n\ntool:" in project.read(".claude/skills/handoff/SKILL.md")


@pytest.mark.parametrize(
    ("written", "formatted"),
    [
        ("- a\n::target gemini\n- b\n::end\n- c", "- a\n  ::target gemini\n- b\n  ::end\n- c"),
        ("::target gemini\n|a|\n|-|\n|1|\n::end", "::target gemini\n\n| a |\n| - |\n| 1 |\n| ::end |"),
        ("::target gemini\n> Quote.\n::end", "::target gemini\n\n> Quote.\n> ::end"),
        (
            "All.\n::target gemini\nGemini is to use `::end` here.\n::end\n::targets claude, codex\nThe rest.\n::end",
            "All. ::target gemini Gemini is to use `::end` here. ::end\n::targets claude, codex The rest. ::end",
        ),
    ],
)
def test_fences_hold_after_a_formatter_has_run_over_the_source(project, written, formatted):
    project.manifest("gemini, claude")
    project.spec("AGNOSTIC_AI.md", f"{written}\n\nLast.\n")
    project.sync()
    project.spec("AGNOSTIC_AI.md", f"{formatted}\n\nLast.\n")
    assert "unknown target" not in project.check().text


def test_a_prompt_inside_toml_is_markdown_too(project):
    project.spec("agents/a.md", f"---\ndescription: A\n---\n\n{BODY}")
    project.sync()
    before = project.outputs()
    respell(project, [".agnostic-ai/agents/a.md"])
    project.sync()
    assert project.outputs() == before
    project.spec("agents/a.md", f"---\ndescription: A\n---\n\n{BODY.replace('npm test', 'npm  test')}")
    assert project.drift()[".codex/agents/a.toml"] == "stale"
