"""A copy that loads only because import kept a file at its place is priced, and is no failure."""

import pytest

TEXT = "".join(f"Step {number} is to read the code before changing it.\n" for number in range(80))
SKILL = f"---\nname: deploy\ndescription: {'Ship it. ' * 40}\n---\nSteps.\n"
LAYOUTS = {
    "import": ("claude, copilot", {"AGENTS.md": TEXT, "CLAUDE.md": "@AGENTS.md\n"}),
    "rule": (
        "claude, copilot",
        {".claude/rules/a.md": TEXT, ".github/instructions/a.instructions.md": f"---\napplyTo: '**'\n---\n{TEXT}"},
    ),
    "skill": ("claude, cursor", {".claude/skills/deploy/SKILL.md": SKILL, ".cursor/skills/deploy/SKILL.md": SKILL}),
}


def examine(project):
    report = project.run("doctor", "--json").json
    copies = [finding for finding in report["findings"] if finding["check"] == "kept-copy"]
    return copies, {harness["target"]: harness["tokens"] for harness in report["harnesses"]}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_cost_that_doctor_names_is_what_tidy_saves(project, layout):
    targets, files = LAYOUTS[layout]
    project.manifest(targets)
    for name, text in files.items():
        project.write(name, text)
    project.commit()
    project.run("import", "all")
    project.sync()
    [finding], before = examine(project)
    assert (finding["level"], "`agnostic-ai import --tidy`" in finding["remedy"]) == ("note", True)

    project.run("import", "--tidy")
    project.sync()
    copies, after = examine(project)
    [target] = finding["targets"]
    assert copies == []
    # Copilot still lists the rule that is hidden from it, with the heading of that list.
    allowance = 200 if layout == "rule" else 20
    assert before[target] - after[target] == pytest.approx(finding["tokens"], rel=0.1, abs=allowance)


def test_copies_that_other_harnesses_need_are_not_blamed_on_kept_files(project):
    project.manifest("claude, codex, cursor")
    project.write(".claude/skills/deploy/SKILL.md", SKILL)
    project.commit()
    project.run("import", "all")
    project.sync()
    copies, _ = examine(project)
    assert copies == []


def test_a_skill_with_several_kept_copies_is_named_once(project):
    project.manifest("claude, cursor")
    for folder in (".claude", ".cursor", ".agents"):
        project.write(f"{folder}/skills/deploy/SKILL.md", SKILL)
    project.commit()
    project.run("import", "all")
    project.sync()
    [finding], _ = examine(project)
    assert finding["message"].count("`deploy`") == 1
