"""After adoption, the real harnesses get each kept text once, and no conditional text."""

import pytest

FILLER = "".join(f"Step {number} is to read the code before changing it.\n\n" for number in range(60))
LAYOUTS = {
    "claude": {"CLAUDE.md": f"ROOT_MARK\n\n{FILLER}"},
    "copilot": {".github/copilot-instructions.md": f"ROOT_MARK\n\n{FILLER}"},
    "bridge": {"AGENTS.md": f"ROOT_MARK\n\n{FILLER}", "CLAUDE.md": "@AGENTS.md\n"},
}
RULES = {
    ".cursor/rules/always.mdc": "---\nalwaysApply: true\n---\nALWAYS_MARK\n",
    ".cursor/rules/asked.mdc": "---\ndescription: WHEN_MARK\nalwaysApply: false\n---\nASKED_MARK\n",
    ".cursor/rules/typed.mdc": "---\nglobs: **/*.ts\n---\nTYPED_MARK\n",
    ".cursor/BUGBOT.md": "REVIEW_MARK\n",
    "apps/web/CLAUDE.md": "WEB_MARK\n",
}


def adopt(project, files):
    for path, text in (files | RULES).items():
        project.write(path, text)
    project.manifest("claude, codex, cursor, copilot")
    project.commit()
    project.run("import", "all")
    project.sync()


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["claude", "codex", "copilot"])
def test_each_text_arrives_once_and_conditions_hold(project, harness, name, layout):
    adopt(project, LAYOUTS[layout])
    first = harness(name).first
    assert [first.count(f"{mark}_MARK") for mark in ("ROOT", "ALWAYS", "WHEN")] == [1, 1, 1]
    assert [first.count(f"{mark}_MARK") for mark in ("ASKED", "TYPED", "REVIEW", "WEB")] == [0, 0, 0, 0]


@pytest.mark.parametrize("name", ["claude", "codex", "copilot"])
def test_a_subfolders_text_is_in_the_first_request_of_a_session_there(project, harness, name):
    adopt(project, LAYOUTS["claude"])
    assert harness(name, cwd="apps/web").first.count("WEB_MARK") == 1
