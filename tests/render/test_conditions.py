"""No rule with a condition becomes always-on, whatever the harness can express."""

import pytest

from agnostic_ai import registry

RULES = {
    "rules/typed.md": "---\nglobs: '**/*.ts'\n---\nTYPED-TEXT\n",
    "rules/asked.md": "---\ndescription: When migrating\nalwaysApply: false\n---\nASKED-TEXT\n",
    "rules/manual.md": "---\nalwaysApply: false\n---\nMANUAL-TEXT\n",
    "reviews/review.md": "REVIEW-TEXT\n",
}


@pytest.mark.parametrize("target", registry.all_names())
def test_no_harness_loads_a_conditional_text_at_the_start(project, target):
    project.manifest(target)
    for name, text in RULES.items():
        project.spec(name, text + "Many more words. " * 500)
    project.sync()
    (load,) = project.run("doctor", "--json", status=None).json["harnesses"]
    assert load["tokens"] < 500


def test_globs_inline_is_a_choice_that_leaves_the_other_conditions_alone(project):
    project.manifest("codex", "sync: {glob-rules: inline}")
    for name, text in RULES.items():
        project.spec(name, text)
    project.sync()
    assert project.holding("TYPED-TEXT") == ["AGENTS.md"]
    assert project.holding("ASKED-TEXT") + project.holding("MANUAL-TEXT") + project.holding("REVIEW-TEXT") == []


@pytest.mark.parametrize("folder", [".agnostic-ai", ".codex", "dist", "dist/js", "inner", "file.txt"])
def test_a_scope_makes_no_file_in_a_folder_that_is_not_for_one(project, folder):
    project.write(".gitignore", "dist/\n")
    project.write("inner/agnostic-ai.yaml", "targets: [codex]\n")
    project.write("file.txt", "")
    project.commit()
    project.spec("rules/wide.md", f"---\nglobs: {folder}/**,docs/**\n---\nWIDE\n")
    project.sync()
    assert not project.has(f"{folder}/AGENTS.md")
    assert f"`{folder}/**`, `docs/**`" in project.read("AGENTS.md")


def test_a_pointer_names_a_rendered_copy_when_the_spec_needs_rendering(project):
    project.spec("rules/asked.md", RULES["rules/asked.md"] + "::target claude\nCLAUDE\n::end\nIn {{$SKILLS_DIR}}.\n")
    project.sync()
    for file, name, text in (
        ("CLAUDE.md", "claude", "CLAUDE\nIn .claude/skills."),
        ("AGENTS.md", "codex", "TEXT\nIn .agents"),
    ):
        copy = f".agents/on-request/rules/asked.{name}.md"
        assert f"`{copy}`" in project.read(file)
        assert text in project.read(copy)


def test_a_personal_rule_on_request_is_a_personal_pointer(project):
    project.manifest("codex")
    project.spec("AGNOSTIC_AI.md", "Shared.\n")
    project.spec("local/rules/asked.md", RULES["rules/asked.md"])
    project.commit()
    project.sync()
    assert "asked" not in project.read("AGENTS.md")
    context = project.read(".agnostic-ai/local/state/context/codex.md")
    assert context == "- Read `.agnostic-ai/local/rules/asked.md` when this applies: When migrating\n"


@pytest.mark.parametrize("shown", ["```\n@AGENTS.md\n```\n", "Write `@AGENTS.md` to import.\n"])
def test_an_import_that_is_only_shown_delivers_nothing(project, shown):
    project.write("CLAUDE.md", shown)
    project.spec("AGNOSTIC_AI.md", "ROOT-TEXT\n")
    project.sync()
    assert project.holding("ROOT-TEXT") == ["AGENTS.md", "CLAUDE.md"]


def test_cursors_globs_stand_bare(project):
    project.manifest("cursor")
    project.spec("rules/ts.md", "---\nglobs: ['**/*.{ts,tsx}']\n---\nStrict.\n")
    project.sync()
    assert "\nglobs: **/*.ts,**/*.tsx\n" in project.read(".cursor/rules/ts.mdc")
