"""What git ignores stays out of the files that git shares, and what the team has does not leave it unseen."""

import pytest

VAULT, MEMORY = ".agnostic-ai/vault", ".agnostic-ai/memory"


@pytest.fixture
def shared(project):
    project.run("vault", "init")
    project.write(".gitignore", "pay.md\n")
    project.commit()
    return project


def test_an_ignored_page_is_left_off_the_contents(shared):
    shared.write(f"{VAULT}/wiki/pay.md", "# Pay\n\nPRIVATE\n")
    shared.write(f"{VAULT}/wiki/queue.md", "# Queue\n\nOne queue.\n")
    shared.run("vault", "index")
    contents = shared.read(f"{VAULT}/index.md")
    assert "One queue." in contents and "PRIVATE" not in contents
    assert "pay.md" not in shared.run("memory", "lint").text


def test_a_vault_that_git_ignores_lists_all_its_pages(shared):
    shared.git("rm", "-rq", "--cached", VAULT)
    shared.write(".gitignore", "vault/\n")
    shared.write(f"{VAULT}/wiki/pay.md", "# Pay\n\nPRIVATE\n")
    shared.run("vault", "index")
    assert "PRIVATE" in shared.read(f"{VAULT}/index.md")


def test_an_ignored_page_gets_only_a_personal_pointer(shared):
    shared.write(f"{VAULT}/wiki/pay.md", "# Pay\n\nPRIVATE\n")
    assert "--personal" in shared.run("memory", "promote", "pay", status=2).err
    assert "PRIVATE" in shared.run("memory", "promote", "pay", "--personal").out


def test_an_ignored_fact_gets_no_line_in_the_teams_index(shared):
    shared.run("memory", "add", "Use tabs")
    shared.write(f"{MEMORY}/pay.md", "PRIVATE\n")
    shared.run("memory", "index")
    assert "PRIVATE" not in shared.read(f"{MEMORY}/MEMORY.md")
    assert "missing-line" not in shared.run("memory", "lint", "--json").out


def test_a_teams_fact_that_leaves_the_repository_is_warned_of(project, home):
    project.run("vault", "init", "--global", home / "notes")
    project.run("memory", "add", "Use tabs", "--name", "tabs")
    project.commit()
    assert "your team loses `tabs`" in project.run("memory", "demote", "tabs").err
    project.run("memory", "restore", "tabs")
    assert "Use tabs" in project.read(f"{MEMORY}/tabs.md")


def test_git_clean_does_not_bring_the_home_store_into_its_reach(project):
    project.commit()
    project.write("agnostic-ai.local.yaml", "memory: {personal: repo}\n")
    project.run("memory", "add", "Precious", "--personal")
    for _ in range(2):
        project.git("clean", "-fdxq")
        assert "Precious" in project.run("memory", "list").out
    project.write("agnostic-ai.local.yaml", "memory: {personal: checkout}\n")
    project.run("memory", "list")
    assert "Precious" in project.read(".agnostic-ai/local/memory/MEMORY.md")
