"""A vault that lies outside the home and the project travels through its mirror."""

from urllib.parse import quote

import pytest
from machines import everything_sent, two_machines
from support import Folder, remove_tree

PAGE = "wiki/queue.md"
SCOPES = [pytest.param(("--global",), id="global"), pytest.param((), id="project")]


@pytest.fixture
def machines(tmp_path):
    return two_machines(tmp_path)


def vault_outside(machine, *flags):
    notes = Folder(machine.home / "my notes")
    machine.run("vault", "init", notes.root, *flags)
    return notes


def vault_of(machine):
    return Folder(machine.run("vault", "path").out.strip())


def sync_all(*machines):
    for machine in machines:
        machine.sync()


@pytest.mark.parametrize("flags", SCOPES)
@pytest.mark.parametrize("has_own_folder", [False, True])
def test_pages_and_pointers_go_both_ways(machines, flags, has_own_folder):
    desk, laptop, remote = machines
    notes = vault_outside(desk, *flags)
    notes.write(PAGE, "# Queue\n\nOne queue.\n")
    notes.write("wiki/old.md", "# Old\n")
    desk.run("memory", "promote", "queue", *flags)
    if has_own_folder:
        vault_outside(laptop, *flags)
    sync_all(desk, laptop)
    theirs = vault_of(laptop)
    assert (theirs / PAGE).as_posix() in laptop.run("memory", "related", "queue", "--json").json["start"]["path"]
    assert "points to" in laptop.run("memory", "related", "queue").out
    theirs.write(PAGE, "# Queue\n\nTwo queues.\n")
    (theirs / "wiki/old.md").unlink()
    for vault, line in ((notes, "- desk\n"), (theirs, "- laptop\n")):
        vault.write("daily/2026-03-01.md", line)
    sync_all(laptop, desk, laptop)
    assert "Two queues" in notes.read(PAGE) and not notes.has("wiki/old.md")
    assert notes.tree() == theirs.tree() and len(notes.read("daily/2026-03-01.md").splitlines()) == 2
    assert "points to" in desk.run("memory", "related", "queue").out
    assert desk.sync()["sent"] == laptop.sync()["sent"] == []
    assert "my notes" not in everything_sent(remote) and "my%20notes" not in everything_sent(remote)


def test_a_secret_an_ignored_page_and_the_editors_own_files_stay(machines):
    desk, _, remote = machines
    notes = vault_outside(desk, "--global")
    notes.write(PAGE, "DB_PASSWORD=hunter2hunter2x9\n")
    notes.write(".obsidian/workspace.json", "OPEN_TABS")
    notes.write(".gitignore", "diary/\n")
    notes.write("diary/today.md", "OPEN_TABS")
    assert [each["path"] for each in desk.sync()["held"]] == ["vault/diary/today.md", f"vault/{PAGE}"]
    assert "hunter2" not in everything_sent(remote) and "OPEN_TABS" not in everything_sent(remote)
    assert "hunter2" in notes.read(PAGE)


def test_a_folder_that_is_missing_or_emptied_deletes_nothing(machines):
    desk, laptop, _ = machines
    notes = vault_outside(desk, "--global")
    notes.write(PAGE, "# Queue\n")
    desk.sync()
    remove_tree(notes.root)
    assert "missing" in desk.sync()["vaults_left_out"][0]["reason"]
    desk.run("vault", "init")
    sync_all(desk, laptop)
    assert notes.has(PAGE) and vault_of(laptop).has(PAGE)


@pytest.mark.parametrize("reason", ["vault.carry", "git repository"])
def test_a_vault_with_another_carrier_is_named_and_left_out(machines, reason):
    desk, _, remote = machines
    notes = vault_outside(desk, "--global")
    notes.write(PAGE, "PAGE_BODY\n")
    if reason == "vault.carry":
        desk.source.write("agnostic-ai.yaml", "vault: {carry: false}\n")
    else:
        notes.commit()
    assert reason in desk.run("home", "sync").out
    assert "PAGE_BODY" not in everything_sent(remote)


def test_a_folder_that_only_the_repository_names_is_not_carried(machines):
    desk, _, remote = machines
    desk.home.write("diary/today.md", "PRIVATE\n")
    desk.project.manifest(more="vault: {path: ~/diary}")
    desk.sync()
    assert "PRIVATE" not in everything_sent(remote)


def has_pointer(machine):
    return "points to" in machine.run("memory", "related", "queue").out


@pytest.mark.parametrize("flags", SCOPES)
def test_pointers_follow_the_folder_that_a_second_machine_chooses_later(machines, flags):
    desk, laptop, _ = machines
    vault_outside(desk, *flags).write(PAGE, "# Queue\n\nOne queue.\n")
    desk.run("memory", "promote", "queue")
    sync_all(desk, laptop)
    notes = vault_outside(laptop, *flags)
    laptop.sync()
    assert notes.has(PAGE) and has_pointer(laptop)
    assert desk.sync()["received"] == []


@pytest.mark.parametrize("flags", SCOPES)
def test_a_folder_that_is_missing_here_keeps_its_pointers_elsewhere(machines, flags):
    desk, laptop, remote = machines
    notes = vault_outside(desk, *flags)
    notes.write(PAGE, "# Queue\n\nOne queue.\n")
    desk.run("memory", "promote", "queue", *flags)
    sync_all(desk, laptop)
    remove_tree(notes.root)
    sync_all(desk, laptop)
    assert has_pointer(laptop) and "my%20notes" not in everything_sent(remote)


def test_a_pointer_keeps_its_heading_and_its_wording_on_the_way(machines):
    desk, laptop, _ = machines
    desk.run("memory", "add", "Answer briefly", "--personal")
    name, line = ".agnostic-ai/local/memory/MEMORY.md", "* [Setup](../../../README.md#setup) - read first\n"
    desk.project.write(name, desk.project.read(name) + line)
    laptop.run("memory", "add", "Use tabs", "--personal")
    sync_all(desk, laptop)
    [index] = laptop.source.root.glob("local/projects/*/memory/MEMORY.md")
    readme = quote((laptop.project.root / "README.md").as_posix(), safe="/:")
    assert f"* [Setup]({readme}#setup) - read first\n" in index.read_text("utf-8")
