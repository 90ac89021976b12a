"""A pointer to a vault's page outlives the worktree or the folder in which it was made."""

import pytest
from support import Folder

PAGE = ".agnostic-ai/vault/wiki/concepts/queue.md"
INDEX = ".agnostic-ai/local/memory/MEMORY.md"
LINE = "- [Queue](../../vault/wiki/concepts/queue.md): One queue.\n"


def promote_in_a_worktree(project):
    project.commit()
    project.git("worktree", "add", "-q", "-b", "work", "linked")
    project.write(f"linked/{PAGE}", "# Queue\n\nOne queue.\n")
    project.run("memory", "promote", "queue", "--personal", cwd="linked")


@pytest.fixture
def merged(project):
    project.run("vault", "init")
    promote_in_a_worktree(project)
    project.git("worktree", "remove", "--force", "linked")
    project.write(PAGE, "# Queue\n\nOne queue.\n")
    project.run("vault", "index")
    return project


def test_a_page_that_the_main_checkout_has_is_named_there(project):
    project.run("vault", "init")
    project.write(PAGE, "# Queue\n\nOne queue.\n")
    promote_in_a_worktree(project)
    assert project.read(INDEX) == LINE
    project.run("memory", "demote", "queue", cwd="linked")
    assert project.read(INDEX) == ""


def test_lint_names_the_pointer_and_its_remedy_mends_it(merged):
    assert "moved-page" in merged.run("memory", "lint").text
    merged.run("memory", "index")
    assert merged.read(INDEX) == LINE
    assert "moved-page" not in merged.run("memory", "lint").text


def test_promote_and_demote_know_the_old_line(merged):
    old = merged.read(INDEX)
    merged.run("memory", "promote", "queue", "--personal")
    assert merged.read(INDEX) == LINE
    merged.write(INDEX, old)
    merged.run("memory", "demote", "queue")
    assert merged.read(INDEX) == ""


def test_a_line_for_another_file_of_that_name_stays(merged):
    other = merged.read(INDEX).replace("[Queue]", "[The other team's queue]")
    merged.write(INDEX, other)
    merged.run("memory", "index")
    assert merged.read(INDEX) == other


@pytest.mark.parametrize("scope", ["--personal", "--global"])
def test_naming_the_new_place_of_a_moved_folder_mends_the_pointers(project, tmp_path, scope):
    notes = Folder(tmp_path / "notes")
    project.run("vault", "init", notes.root, "--global")
    notes.write("wiki/queue.md", "# Queue\n\nOne queue.\n")
    project.run("memory", "promote", "queue", scope)
    notes.root.rename(tmp_path / "moved")
    assert "Moved 1 pointer" in project.run("vault", "init", tmp_path / "moved", "--global").text
    assert "points to" in project.run("memory", "related", "queue").out


def test_a_pointer_follows_a_page_that_moves_within_the_vault(project):
    project.run("vault", "init")
    page = project.write(PAGE, "# Queue\n\nOne queue.\n")
    project.run("memory", "promote", "queue", "--description", "before touching jobs")
    page.rename(project / ".agnostic-ai/vault/wiki/decisions/queue.md")
    project.run("memory", "index")
    line = "- [Queue](../vault/wiki/decisions/queue.md): before touching jobs\n"
    assert line in project.read(".agnostic-ai/memory/MEMORY.md")


def test_the_links_of_a_demoted_fact_follow_it(project):
    project.run("vault", "init")
    project.write("read me.md", "# Title\n")
    project.run("memory", "add", "Use tabs", "--name", "tabs")
    text = "See [one](../../read%20me.md#title), [two](tabs.md) and [three](https://example.com/a.md)."
    project.run("memory", "add", text, "--name", "links")
    project.run("memory", "demote", "links", "--to", "concepts")
    moved = "See [one](../../../../read%20me.md#title), [two](../../../memory/tabs.md) and [three](https://example.com/a.md)."
    assert moved in project.read(".agnostic-ai/vault/wiki/concepts/links.md")
    project.run("memory", "demote", "tabs", "--to", "concepts")
    assert "[two](tabs.md)" in project.read(".agnostic-ai/vault/wiki/concepts/links.md")
    assert "broken-link" not in project.run("memory", "lint", "--json", status=None).out


def test_the_link_of_an_index_line_opens_its_page(project):
    project.run("vault", "init")
    project.write(".agnostic-ai/vault/wiki/My page.md", "# My page\n\nHello.\n")
    assert "(../vault/wiki/My%20page.md)" in project.run("memory", "promote", "My page").out
    assert "Hello." in project.run("memory", "show", "../vault/wiki/My%20page.md#top").out
