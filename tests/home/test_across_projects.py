import shutil

import pytest
from machines import two_machines
from support import Project


@pytest.fixture
def shop(tmp_path):
    made = Project(tmp_path / "shop")
    made.manifest()
    made.commit()
    made.run("memory", "add", "The flaky websocket test needs a longer timeout", "--personal")
    made.run("handoff", "write", stdin="## Goal\nRound the invoices\n")
    return made


def hits(folder, query, *flags):
    return folder.run("memory", "search", query, "--json", *flags).json["hits"]


def test_search_and_board_work_from_a_folder_that_is_no_project(shop, project, tmp_path):
    project.run("memory", "add", "Each test has its own database")
    project.run("memory", "add", "Name a test for what it shows", "--global")
    nowhere = Project(tmp_path / "nowhere")
    found = hits(nowhere, "flaky websocket test", "--all-projects")
    assert found[0]["project"] == "shop"
    assert sorted(str(hit["project"]) for hit in found) == ["None", "my app", "shop"]
    assert hits(project, "websocket") == []
    [branch] = nowhere.run("handoff", "board", "--all", "--json").json["branches"]
    assert (branch["project"], branch["resume"].split(" && ")[0]) == ("shop", f"cd {shop.root}")
    assert list(nowhere.root.iterdir()) == []


def test_a_project_that_was_only_synced_is_searched(project, shop):
    project.manifest(more="builtins: [memory]")
    project.spec("memory/queue.md", "Jobs run in order\n")
    project.sync()
    assert [hit["project"] for hit in hits(shop, "jobs order", "--all-projects")] == ["my app"]


def test_a_broken_or_deleted_project_does_not_stop_the_rest(shop, project):
    project.run("memory", "add", "A websocket needs a proxy")
    shop.write("agnostic-ai.yaml", "targets: [")
    assert len(hits(project, "websocket", "--all-projects")) == 2
    shutil.rmtree(shop.root)
    assert len(hits(project, "websocket", "--all-projects")) == 1
    assert "Nothing is in flight" in project.run("handoff", "board", "--all").out


def test_a_project_that_only_another_machine_has_is_searched(tmp_path, shop):
    desk, laptop, _ = two_machines(tmp_path)
    for machine in (desk, laptop):
        machine.sync(project=shop if machine is desk else None)
    found = laptop.run("memory", "search", "websocket", "--all-projects", "--json").json["hits"]
    assert [hit["project"] for hit in found] == ["shop"]


def test_global_notes_and_entries_show_in_every_project(shop, project, home):
    shop.run("memory", "note", "reviewer", "Ask for a rollback test", "--global")
    stored = shop.run("memory", "store", "reviewer", "gotchas", "Pin the driver", "--global", "--json").json
    project.run("memory", "note", "reviewer", "Check the changelog")
    assert "rollback" in home.read(".agnostic-ai/memory/roles/reviewer.md")
    assert not shop.has(".agnostic-ai/memory/roles")
    listed = project.run("memory", "list", "--role", "reviewer").out
    assert all(text in listed for text in ("[global] Ask for", "[global] Pin the driver", "reviewer  Check the"))
    assert "rollback" not in project.run("memory", "list", "--role", "reviewer", "--project").out
    project.run("memory", "supersede", stored["entry"]["id"], "Upgrade the driver")
    [hit] = hits(shop, "driver", "--role", "reviewer")
    assert (hit["text"], hit["scope"]) == ("Upgrade the driver", "global")
    project.run("memory", "lint")
