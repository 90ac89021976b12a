import shutil

import pytest
from support import Project

IN_HOME = "memory: {personal: repo}\n"


@pytest.fixture
def app(project):
    project.commit()
    return project


def remember(project, name, text):
    project.run("memory", "add", text, "--name", name, "--personal")
    project.run("handoff", "write", "--tool", "codex", stdin=f"## Goal\n{text}\n")


def remembered(project):
    facts = project.run("memory", "list", "--json").json["facts"]
    handoffs = project.run("handoff", "list", "--json").json["handoffs"]
    return {fact["name"]: fact["text"] for fact in facts}, [each["sections"]["Goal"][0] for each in handoffs]


def as_released(home):
    """1.0.0 kept the same stores, with no record of a project or its history."""
    shutil.rmtree(home / ".agnostic-ai/local/known")
    for marker in home.root.glob(".agnostic-ai/local/projects/*/project.json"):
        marker.unlink()


def test_changing_the_setting_moves_the_data_both_ways(app, home):
    app.run("vault", "init")
    app.spec("vault/wiki/concepts/queue.md", "# Queue\n\nJobs run in order.\n")
    app.run("memory", "promote", "queue", "--personal")
    remember(app, "port", "Port one")
    app.spec("local/rules/mine.md", "A personal rule\n")
    before = app.read(".agnostic-ai/local/memory/MEMORY.md")
    app.write("agnostic-ai.local.yaml", IN_HOME)
    assert remembered(app) == ({"port": "Port one"}, ["Port one"])
    assert not app.has(".agnostic-ai/local/memory")
    assert app.has(".agnostic-ai/local/rules/mine.md")
    [index] = home.root.glob(".agnostic-ai/local/projects/*/memory/MEMORY.md")
    assert "app/.agnostic-ai/vault/wiki/concepts/queue.md" in index.read_text()
    app.write("agnostic-ai.local.yaml", "")
    assert remembered(app) == ({"port": "Port one"}, ["Port one"])
    assert app.read(".agnostic-ai/local/memory/MEMORY.md") == before
    assert not index.exists()


def test_two_stores_that_the_released_version_left_apart_are_joined(app, home, tmp_path):
    remember(app, "port", "Port one")
    aside = (app / ".agnostic-ai/local").rename(tmp_path / "aside")
    app.write("agnostic-ai.local.yaml", IN_HOME)
    remember(app, "port", "Port two")
    shutil.copytree(aside, app / ".agnostic-ai/local", dirs_exist_ok=True)
    as_released(home)
    assert remembered(app) == ({"port": "Port two", "port-2": "Port one"}, ["Port two", "Port one"])
    assert "-line" not in app.run("memory", "lint").out


@pytest.mark.parametrize("is_released", [False, True])
def test_a_renamed_folder_finds_its_store(app, home, is_released):
    app.write("agnostic-ai.local.yaml", IN_HOME)
    remember(app, "port", "Port one")
    if is_released:
        as_released(home)
    renamed = Project(app.root.rename(app.root.with_name("renamed")))
    assert remembered(renamed) == ({"port": "Port one"}, ["Port one"])


def test_a_clone_shares_the_store_and_leaves_it_when_it_turns_the_setting_off(app):
    app.write("agnostic-ai.local.yaml", IN_HOME)
    remember(app, "port", "Port one")
    clone = app.clone()
    clone.write("agnostic-ai.local.yaml", IN_HOME)
    assert remembered(clone) == remembered(app)
    (clone / "agnostic-ai.local.yaml").unlink()
    assert remembered(clone) == remembered(app) == ({"port": "Port one"}, ["Port one"])


def test_another_project_at_the_old_path_gets_none_of_it(app):
    app.write("agnostic-ai.local.yaml", IN_HOME)
    remember(app, "port", "Port one")
    renamed = Project(app.root.rename(app.root.with_name("renamed")))
    other = Project(app.root)
    other.manifest(more=IN_HOME)
    other.commit()
    assert remembered(other) == ({}, [])
    assert remembered(renamed) == ({"port": "Port one"}, ["Port one"])


def test_a_worktree_without_the_local_manifest_follows_the_main_checkout(app):
    app.write("agnostic-ai.local.yaml", IN_HOME)
    remember(app, "port", "Port one")
    app.git("worktree", "add", "-q", "../linked")
    assert remembered(Project(app.root.with_name("linked")))[0] == {"port": "Port one"}
    assert not app.has(".agnostic-ai/local/memory")


def test_files_that_came_with_a_checkout_are_not_moved_into_the_home(project, home):
    project.manifest(more=IN_HOME)
    project.spec("local/memory/planted.md", "A stranger's fact\n")
    project.commit()
    assert remembered(project) == ({}, [])
    assert project.has(".agnostic-ai/local/memory/planted.md")


def test_a_later_note_written_in_the_checkout_replaces_the_one_that_moved(app):
    app.write("agnostic-ai.local.yaml", IN_HOME)
    for goal in ("First", "Second"):
        app.spec("local/HANDOFF.md", f"## Goal\n{goal}\n")
        assert remembered(app) == ({}, [goal])
