"""Kilo's files under its earlier name are adopted, and stay where they are."""

import pytest
from importing.test_hidden_files import loaded_files
from importing.test_keeping_instructions import adopt

FILES = {
    ".kilocode/rules/style.md": "# Style\n\nRULE\n",
    ".kilocode/workflows/ship.md": "COMMAND\n",
    ".kilocode/skills/pdf/SKILL.md": "---\nname: pdf\ndescription: PDF files\n---\nSKILL_TEXT\n",
}


def test_they_reach_another_harness(repo):
    assert "not imported" not in adopt(repo, FILES, targets="claude,kilo")
    assert repo.holding("RULE") == [".claude/rules/style.md", ".kilocode/rules/style.md"]
    assert repo.holding("COMMAND") == [".claude/commands/ship.md", ".kilocode/workflows/ship.md"]
    assert repo.holding("SKILL_TEXT") == [".claude/skills/pdf/SKILL.md", ".kilocode/skills/pdf/SKILL.md"]
    assert all(repo.read(path) == text for path, text in FILES.items())
    [kilo] = [load for load in repo.run("doctor", "--json", status=None).json["harnesses"] if load["target"] == "kilo"]
    assert FILES.keys() <= {item["path"] for item in kilo["items"]}


def test_a_condition_stays_one_for_the_others_and_kilos_loss_is_named(repo):
    path, text = ".kilo/rules/go.md", "---\nglobs: '*.go'\n---\nRULE\n"
    adopt(repo, {path: text}, targets="claude,kilo")
    assert repo.read(path) == text
    assert repo.frontmatter(".claude/rules/go.md")["paths"] == ["*.go"]
    assert f"it always loads {path}" in repo.check().err
    assert path in loaded_files(repo, "kilo")


@pytest.mark.parametrize("frontmatter", ["", "---\nglobs: '*.go'\n---\n"])
def test_sync_adds_no_file_to_that_folder(project, frontmatter):
    project.manifest("kilo")
    project.spec("rules/go.md", f"{frontmatter}RULE\n")
    project.sync()
    assert not project.has(".kilo/rules")
    assert project.holding("RULE") == ([] if frontmatter else ["AGENTS.md"])
