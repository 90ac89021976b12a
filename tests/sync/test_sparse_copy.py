"""`--against` writes out only a part of the repository, and must still say what a clone says."""

import pytest


def included_file(project):
    project.manifest(more="sync: {resolve-imports: inline}")
    project.write("docs/guide.md", "The guide.\n")
    project.spec("AGNOSTIC_AI.md", "@docs/guide.md\n")


def source_elsewhere(project):
    project.manifest(more="sources: {rules: team/rules}")
    project.write("team/rules/web/a.md", "Rule.\n")
    project.write("web/main.c", "")


def scope_by_folder(project):
    project.spec("rules/apps/web/a.md", "Rule.\n")
    project.write("apps/web/src/main.c", "")


def linked_source(project):
    project.write("shared/skills/s/SKILL.md", "---\ndescription: S\n---\nSkill.\n")
    (project / "alias").symlink_to("shared")
    project.spec("rules/a.md", "Rule.\n")
    (project / ".agnostic-ai/skills").symlink_to("../alias/skills")


def linked_output(project):
    project.write("docs/agents.md", "By hand.\n")
    (project / "AGENTS.md").symlink_to("docs/agents.md")
    project.spec("rules/a.md", "Rule.\n")


def scope_through_a_link(project):
    project.write("apps/web/AGENTS.md", "By hand.\n")
    (project / "apps/site").symlink_to("web")
    project.spec("rules/a.md", "---\nscope: apps/site\n---\nRule.\n")


def file_in_the_way(project):
    project.write("apps/web", "A file.\n")
    project.spec("rules/a.md", "---\nscope: apps/web\n---\nRule.\n")


@pytest.mark.parametrize(
    "arrange",
    [
        included_file,
        source_elsewhere,
        scope_by_folder,
        linked_source,
        linked_output,
        scope_through_a_link,
        file_in_the_way,
    ],
)
def test_against_agrees_with_a_clone(project, arrange):
    arrange(project)
    for name in ("before", "after"):
        project.commit()
        expected = project.clone(name).check("--json", status=None)
        assert project.check("--json", "--against", "index", status=expected.status).json == expected.json
        project.sync(status=None)
