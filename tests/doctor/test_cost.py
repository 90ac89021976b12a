"""What `doctor` says of the cost of a session, and that it only looks."""

import pytest
from support import Project

LONG_RULE = "".join(f"Follow rule no {number:03}.\n" for number in range(400))
BODY = "Use strict mode in every TypeScript file.\nNever widen a type to silence the compiler.\n"


def report(project):
    return project.run("doctor", "--json", status=None).json


def tokens(project):
    return {harness["target"]: harness["tokens"] for harness in report(project)["harnesses"]}


def found(project, check):
    return [finding for finding in report(project)["findings"] if finding["check"] == check]


def test_a_rule_that_is_hidden_from_copilot_still_counts_for_claude(project):
    project.manifest("claude, copilot")
    project.spec("rules/long.md", LONG_RULE)
    project.sync()
    assert tokens(project) == pytest.approx({"claude": 2000, "copilot": 2000}, abs=300)


def test_copilot_loads_an_identical_file_once_and_an_imported_one_again(project):
    project.manifest("copilot")
    project.write("AGENTS.md", LONG_RULE + BODY)
    project.write("CLAUDE.md", LONG_RULE + BODY)
    assert tokens(project)["copilot"] == pytest.approx(2000, abs=100)
    project.write("CLAUDE.md", "@AGENTS.md\n")
    assert tokens(project)["copilot"] == pytest.approx(4000, abs=200)
    assert "imported by CLAUDE.md" in found(project, "duplicate")[0]["message"]


def test_codex_pays_only_for_what_it_does_not_cut(project):
    project.manifest("codex")
    project.write("AGENTS.md", LONG_RULE * 10)
    assert tokens(project)["codex"] == pytest.approx(32 * 1024 / 4, abs=100)


def test_a_link_that_leads_back_ends_the_search(project):
    project.manifest("claude, codex")
    project.write(".claude/rules/a.md", BODY)
    project.write(".agents/skills/group/a/SKILL.md", "---\ndescription: A\n---\n")
    (project / ".claude/rules/again").symlink_to(".")
    (project / ".agents/skills/group/again").symlink_to("..")
    assert [len(harness["items"]) for harness in report(project)["harnesses"]] == [1, 1]


def test_a_conditional_rule_that_always_loads_is_a_warning_until_it_is_accepted(project):
    project.manifest("claude")
    project.spec("rules/ts.md", f"---\nglobs: '*.ts'\n---\n{BODY}")
    project.sync()
    assert "No problems" in project.run("doctor").out
    project.write("CLAUDE.md", "@.agnostic-ai/rules/ts.md\n")
    [finding] = found(project, "always-loaded")
    assert (finding["level"], finding["file"]) == ("warning", ".agnostic-ai/rules/ts.md")
    assert "import in CLAUDE.md" in finding["remedy"]
    project.manifest("claude", f"coverage: {{accept: [{finding['remedy'].split('`')[-4]}]}}")
    assert found(project, "always-loaded") == []


def test_inlined_rules_are_a_choice_but_not_no_problem(project):
    project.manifest("codex", "sync: {glob-rules: inline}")
    project.spec("rules/ts.md", f"---\nglobs: '*.ts'\n---\n{BODY}")
    project.sync()
    out = project.run("doctor").out
    assert "1 conditional rule loaded in every session" in out
    assert "No problems" not in out


def test_a_very_large_start_is_a_warning_until_the_budget_is_raised(project):
    project.manifest("claude")
    project.spec("AGNOSTIC_AI.md", LONG_RULE * 6)
    project.sync()
    assert "the largest are CLAUDE.md" in project.run("doctor", status=1).out
    project.manifest("claude", "lint: {start-tokens: 20000}")
    project.run("doctor")


@pytest.mark.parametrize("checkout", ["clone", "worktree"])
@pytest.mark.parametrize("ignores", ["false", "true"])
def test_a_fresh_checkout_is_judged_as_the_check_does(project, checkout, ignores):
    project.manifest("claude, codex", f"builtins: [memory, handoff]\ngitignore: {{enabled: {ignores}}}")
    project.spec("AGNOSTIC_AI.md", BODY)
    project.commit()
    project.sync()
    project.commit()
    if checkout == "clone":
        fresh = project.clone()
    else:
        project.git("worktree", "add", "-q", "../linked")
        fresh = Project(project.root.parent / "linked")
    fresh.check()
    assert "not written here yet" in fresh.run("doctor").out
    fresh.manifest("claude, codex, gemini")
    fresh.check(status=1)
    fresh.run("doctor", status=1)


@pytest.mark.parametrize("command", ["doctor", "status"])
def test_nothing_is_written(project, home, command):
    home.write(".agnostic-ai/agnostic-ai.yaml", "targets: [claude]\n")
    project.manifest("claude", "builtins: [memory]\nvault: {path: notes}")
    project.write("notes/page.md", "A page.\n")
    project.commit()
    before = project.tree(), home.tree()
    project.start(f"agnostic-ai {command}")
    assert (project.tree(), home.tree()) == before
