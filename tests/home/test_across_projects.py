import re
import shlex

import pytest
from machines import two_machines
from support import Project, remove_tree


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
    assert "longer timeout" in project.run("memory", "show", found[0]["path"]).out
    [branch] = nowhere.run("handoff", "board", "--all", "--json").json["branches"]
    assert (branch["project"], branch["resume"].split(" && ")[0]) == ("shop", f"cd {shlex.quote(str(shop.root))}")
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
    remove_tree(shop.root)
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


def test_the_board_has_a_project_that_only_another_machine_has(tmp_path, shop):
    desk, laptop, _ = two_machines(tmp_path)
    shop.git("switch", "-qc", "finished")
    desk.hand_off("Old work", project=shop)
    desk.run("handoff", "done", project=shop)
    shop.git("switch", "-q", "main")
    desk.hand_off("Round to even", project=shop)
    desk.hand_off("Work in both places")
    desk.sync()
    laptop.sync()
    rows = laptop.run("handoff", "board", "--all", "--json").json["branches"]
    found = [(row["project"], row["sections"]["Goal"], row["resume"] is None) for row in rows]
    assert found == [("laptop app", ["Work in both places"], False), ("shop", ["Round to even"], True)]
    assert laptop.sync()["elsewhere"] == ["shop"]
    assert "not on this machine" in laptop.run("handoff", "board", "--all").out


def test_a_roles_agent_is_shown_the_global_notes_too(project):
    project.spec("agents/checker.md", "---\ndescription: Checks\nrole: reviewer\n---\nCheck.\n")
    project.sync()
    command = re.search("`agnostic-ai (memory show .*?)`", project.read(".claude/agents/checker.md"))[1].split()
    assert "no notes" in project.run(*command).out
    project.run("memory", "note", "reviewer", "Ask for a rollback test", "--global")
    project.run("memory", "note", "reviewer", "Check the changelog")
    assert re.search("(?s)changelog.*rollback", project.run(*command).out)
    assert "rollback" not in project.run(*command, "--project").out


def test_global_entries_and_notes_are_linted_and_mended_in_the_home(project, home):
    for text in ("use pnpm, not npm", "use npm, not pnpm"):
        project.run("memory", "store", "dev", "tools", text, "--global")
    home.spec("memory/roles/dev.md", "# dev\n\n" + "".join(f"- note {number}\n" for number in range(90)))
    findings = project.run("memory", "lint", "--json", status=1).json["findings"]
    assert {(each["code"], each["scope"]) for each in findings} == {("long-notes", "global"), ("similar", "global")}
    project.run("memory", "lint", "--project", "--strict")
    project.run("memory", "consolidate")
    project.run("memory", "review", "--accept", "all")
    assert [hit["text"] for hit in hits(project, "pnpm")] == ["use npm, not pnpm"]
    assert len(home.read(".agnostic-ai/memory/roles/dev.md").splitlines()) == 80
    assert not project.has(".agnostic-ai/memory")


def test_related_walks_global_entries_and_notes(project):
    project.write("src/app.py", "")
    project.run("memory", "add", "Pin every driver", "--name", "drivers", "--global")
    old = project.run("memory", "store", "dev", "db", "See [[drivers]], src/app.py", "--global", "--json").json
    new = project.run("memory", "supersede", old["entry"]["id"], "Drivers float", "--json").json
    project.run("memory", "note", "dev", "Read [[drivers]]", "--global")
    related = project.run("memory", "related", "drivers", "--json").json["related"]
    assert {row["name"] for row in related} == {old["entry"]["id"], new["entry"]["id"], "global/dev:3"}


def test_a_store_that_moved_out_of_the_home_is_not_filled_again(tmp_path):
    _, laptop, _ = two_machines(tmp_path)
    laptop.hand_off("One goal")
    laptop.sync()
    (laptop.project / "agnostic-ai.local.yaml").unlink()
    assert laptop.sync()["received"] == []
    assert len(laptop.run("handoff", "board", "--all", "--json").json["branches"]) == 1


@pytest.mark.parametrize("scope", ["--project", "--personal"])
def test_the_first_fact_makes_a_project_with_no_manifest_known(project, tmp_path, scope):
    bare = Project(tmp_path / "bare")
    bare.commit()
    bare.run("memory", "add", "A wombat lives here", scope)
    assert [hit["project"] for hit in hits(project, "wombat", "--all-projects")] == ["bare"]
