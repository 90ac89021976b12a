"""`sync.shared-skills` keeps one copy of each skill, and links to it."""

import os
import shutil

import pytest
from systems import needs_links

SHARED = "sync: {shared-skills: true}\n"
HOME, LINK = ".agents/skills/deploy", ".claude/skills/deploy"
SKILL = "---\nname: deploy\ndescription: Ships\n---\n\nMARK\n"

pytestmark = needs_links


@pytest.fixture
def linked(project):
    project.manifest("claude, codex, copilot, cursor", SHARED)
    project.spec("skills/deploy/SKILL.md", SKILL)
    project.spec("skills/deploy/bin/run.sh", "true\n", 0o755)
    project.sync()
    project.commit()
    return project


def test_git_has_one_copy_and_a_link(linked):
    assert linked.git("grep", "-l", "MARK", "--", ":!.agnostic-ai").split() == [f"{HOME}/SKILL.md"]
    assert os.readlink(linked / LINK) == f"../../{HOME}"
    assert linked.read(f"{LINK}/bin/run.sh") == "true\n"


def test_every_check_agrees_and_import_finds_nothing(linked):
    for checkout in (linked, linked.clone()):
        checkout.check()
        checkout.check("--against", "index")
        assert not checkout.run("import", "all").err
        checkout.sync()
        assert not checkout.git("status", "--porcelain")


def test_a_link_that_is_missing_from_the_index_is_drift(linked):
    linked.git("rm", "--cached", LINK)
    assert linked.drift("--against", "index") == {LINK: "missing"}


def test_clean_removes_the_link_and_the_copy(linked):
    for checkout in (linked.clone(), linked):
        assert not checkout.run("clean").err
        assert not checkout.has(".claude")
        assert not checkout.has(".agents")


@pytest.mark.parametrize("in_a_clone", [False, True])
def test_the_setting_can_be_turned_off_and_on(linked, in_a_clone):
    project = linked
    if in_a_clone:
        project = linked.clone()
    project.manifest("claude, codex, copilot, cursor")
    project.sync()
    assert not (project / LINK).is_symlink()
    assert project.holding("MARK") == [f"{HOME}/SKILL.md", f"{LINK}/SKILL.md"]
    project.check()
    project.manifest("claude, codex, copilot, cursor", SHARED)
    project.sync()
    assert not project.git("status", "--porcelain")


def test_the_link_goes_with_its_spec(linked):
    clone = linked.clone()
    shutil.rmtree(clone / ".agnostic-ai/skills")
    clone.sync()
    assert not clone.has(LINK)


def test_the_copy_takes_the_place_of_the_link_when_its_harness_goes(linked):
    linked.manifest("claude", SHARED)
    linked.sync()
    assert linked.holding("MARK") == [f"{LINK}/SKILL.md"]


def test_a_link_that_was_pointed_elsewhere_is_an_edit(linked):
    (linked / LINK).unlink()
    (linked / LINK).symlink_to("../../docs")
    assert LINK in linked.sync(status=1).text
    linked.sync("--force")
    assert os.readlink(linked / LINK) == f"../../{HOME}"


def test_nothing_is_written_through_a_link_that_stays(linked, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (linked / LINK).unlink()
    (linked / LINK).symlink_to(outside)
    linked.manifest("claude, codex")
    assert LINK in linked.sync("--keep-edits", status=2).err
    assert not list(outside.iterdir())


def test_an_edit_made_through_the_link_is_imported(linked):
    linked.write(f"{LINK}/SKILL.md", linked.read(f"{LINK}/SKILL.md").replace("MARK", "EDITED"))
    linked.run("import", "all")
    assert "EDITED" in linked.read(".agnostic-ai/skills/deploy/SKILL.md")


def test_a_field_of_one_harness_joins_the_copy_but_its_own_text_does_not(linked):
    linked.spec("skills/deploy/SKILL.md", "---\ndescription: Ships\nmodel: opus\n---\nMARK\n")
    linked.sync()
    assert (linked / LINK).is_symlink()
    assert linked.frontmatter(f"{LINK}/SKILL.md")["model"] == "opus"
    linked.spec("skills/deploy/SKILL.md", "MARK\n::target claude\nOWN\n::end\n")
    linked.sync()
    assert linked.holding("OWN") == [f"{LINK}/SKILL.md"]


@pytest.mark.parametrize(
    ("targets", "links"), [("claude, codex, copilot", [HOME, LINK]), ("claude, codex, copilot, cursor", [LINK])]
)
def test_a_kept_skill_is_linked_to_where_every_reader_follows_links(project, targets, links):
    project.manifest(targets, SHARED)
    project.write(".github/skills/deploy/SKILL.md", SKILL)
    project.run("import", "all")
    project.sync()
    assert project.read(".github/skills/deploy/SKILL.md") == SKILL
    assert [path for path in (HOME, LINK) if (project / path).is_symlink()] == links


def test_ignored_outputs_include_the_link(project):
    project.manifest("claude, codex", SHARED + "gitignore: {enabled: true}\n")
    project.spec("skills/deploy.md", SKILL)
    project.commit()
    project.sync()
    project.commit()
    assert not project.git("ls-files", ".claude", ".agents")
    project.check()
    project.clone().check()
