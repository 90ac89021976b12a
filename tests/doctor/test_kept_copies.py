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
    assert before[target] - after[target] == pytest.approx(finding["tokens"], rel=0.1)
