import os
import subprocess
from unittest.mock import patch

import pytest
from machines import everything_sent, two_machines
from support import Folder, home_variables, remove_tree
from systems import HAS_MODES

TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


@pytest.fixture
def world(tmp_path):
    return two_machines(tmp_path)


def in_turn(*machines):
    for machine in machines:
        machine.sync()


def test_joining_keeps_what_both_sides_have(tmp_path):
    desk, laptop, remote = two_machines(tmp_path, joined=False)
    for machine, name in ((desk, "desk"), (laptop, "laptop")):
        machine.add(f"own-{name}", f"The {name} builds with make")
        machine.add(f"all-{name}", f"Answer briefly on the {name}", "--global")
        machine.hand_off(f"Work of the {name}")
        machine.source.write("agnostic-ai.yaml", f"targets: [claude] # {name}\n")
        machine.source.write(f"skills/{name}/run.sh", "echo\n", 0o755)
        machine.run("home", "init", remote.root)
    desk.sync()
    for machine in (desk, laptop):
        assert set(machine.facts()) == {"own-desk", "own-laptop", "all-desk", "all-laptop"}
        assert sorted(machine.goals()) == ["Work of the desk", "Work of the laptop"]
        assert machine.proposals() == []
        machine.run("memory", "lint")
        assert machine.source.git("status", "--porcelain") == ""
        assert machine.source.tree()["skills/desk/run.sh"] == (b"echo\n", HAS_MODES)
        assert "# desk" in machine.source.read("agnostic-ai.yaml")
        [second] = machine.sync()["conflicts"]
        assert "# laptop" in machine.source.read(second)
    assert desk.goals() == laptop.goals()
    assert tmp_path.name not in everything_sent(remote)
    laptop.run("sync", "--global")


def test_status_shows_what_waits_and_a_second_sync_changes_nothing(world):
    desk, _, remote = world
    desk.add("port", "The dev server uses port 4000")
    assert "desk app: memory/port.md" in desk.run("home", "status").out
    desk.sync("--offline")
    assert "desk app: memory/port.md" in desk.run("home", "status", "--json").json["waiting"]
    assert "port 4000" not in everything_sent(remote)
    desk.sync()
    head = remote.git("rev-parse", "HEAD")
    assert desk.run("home", "status", "--json").json["waiting"] == []
    assert desk.sync()["sent"] == []
    assert remote.git("rev-parse", "HEAD") == head


@pytest.mark.parametrize("scope", ["--personal", "--global"])
def test_two_edits_of_a_fact_both_wait_for_review(world, scope):
    desk, laptop, _ = world
    desk.add("port", "The port is 1", scope)
    in_turn(desk, laptop)
    desk.run("memory", "update", "port", "The port is 2")
    laptop.run("memory", "update", "port", "The port is 3")
    in_turn(desk, laptop, desk)
    versions = {each["text"]: each["id"] for each in desk.proposals()}
    assert set(versions) == {each["text"] for each in laptop.proposals()} == {"The port is 2", "The port is 3"}
    desk.run("memory", "review", "--accept", versions["The port is 2"])
    in_turn(desk, laptop)
    for machine in (desk, laptop):
        assert (machine.facts(), machine.proposals()) == ({"port": "The port is 2"}, [])
        machine.run("memory", "lint")


def test_a_forget_travels_but_an_edit_outlives_it(world):
    desk, laptop, _ = world
    desk.add("gone", "Use the old queue")
    desk.add("kept", "Tests need Docker")
    in_turn(desk, laptop)
    desk.run("memory", "forget", "gone", "kept")
    laptop.run("memory", "update", "kept", "Tests need Podman")
    in_turn(desk, laptop, desk)
    for machine in (desk, laptop):
        assert machine.facts() == {"kept": "Tests need Podman"}
        machine.run("memory", "lint")


def test_the_later_handoff_is_resumed_whatever_the_clock_and_done_travels(world):
    desk, laptop, _ = world
    desk.hand_off("First")
    desk.hand_off("Second")
    desk.project.write(".agnostic-ai/local/BOARD.md", "My own note\n")
    in_turn(desk, laptop)
    with patch("agnostic_ai.sessions.handing_off.stamp", return_value="2001-01-01T00:00:00Z"):
        laptop.hand_off("Third")
    in_turn(laptop, desk)
    assert desk.goals() == laptop.goals() == ["Third", "Second", "First"]
    assert "Third" in desk.project.read(".agnostic-ai/local/BOARD.md")
    assert "My own note" in next(laptop.source.root.glob("local/projects/*/BOARD.md")).read_text()
    desk.run("handoff", "done")
    in_turn(desk, laptop)
    assert "Nothing is in flight" in laptop.run("handoff", "board").out


def test_a_note_written_without_the_program_travels_once(world):
    desk, laptop, _ = world
    desk.project.write(".agnostic-ai/local/HANDOFF.md", "tool: gemini | branch: main\n## Goal\nBy hand\n")
    in_turn(desk, laptop, desk, laptop)
    assert desk.goals() == laptop.goals() == ["By hand"]


def test_a_new_clone_and_a_cleaned_one_get_their_memory_back(world):
    desk, laptop, _ = world
    laptop.add("port", "The port is 1")
    in_turn(laptop, desk)
    clone = desk.clone("another name")
    assert desk.facts(project=clone) == {"port": "The port is 1"}
    desk.add("queue", "Jobs run in order", project=clone)
    desk.project.git("clean", "-fdxq")
    in_turn(desk, laptop)
    assert set(desk.facts()) == set(desk.facts(project=clone)) == set(laptop.facts()) == {"port", "queue"}


def test_the_vault_and_its_pointers_work_after_a_plain_clone(tmp_path):
    desk, laptop, remote = two_machines(tmp_path, joined=False)
    desk.run("vault", "init", "--global")
    desk.source.write("vault/wiki/concepts/queue.md", "# Queue\n\nJobs run in order.\n")
    desk.run("memory", "promote", "queue", "--personal")
    desk.source.write("memory/MEMORY.md", f"- [Queue]({desk.source.root}/vault/wiki/concepts/queue.md): jobs\n")
    desk.run("home", "init", remote.root)
    laptop.source.git("clone", "-q", str(remote.root), ".")
    assert "queue.md" in laptop.run("memory", "search", "jobs order").out
    [personal] = laptop.source.root.glob("local/projects/*/memory/MEMORY.md")
    assert f"({laptop.source.root.as_posix()}/vault/wiki/concepts/queue.md)" in personal.read_text()
    assert "(../vault/wiki/concepts/queue.md)" in laptop.source.read("memory/MEMORY.md")
    assert tmp_path.name not in everything_sent(remote)


def test_secrets_approvals_caches_and_links_stay(world, tmp_path):
    desk, laptop, remote = world
    desk.add("ci", "CI runs at night")
    in_turn(desk, laptop)
    desk.project.write(".agnostic-ai/local/memory/ci.md", f"CI logs in with {TOKEN}\n")
    desk.source.write("mcps/github.yaml", f"env:\n  GITHUB_TOKEN: {TOKEN}\n")
    desk.source.write(".env", "COLOUR=mauve\n")
    desk.source.write("local/trust/app.json", "mauve")
    desk.source.write("memory/MEMORY.md", "- [Notes](/srv/mauve/notes.md): elsewhere\n")
    (desk.source / "linked.md").symlink_to(Folder(tmp_path).write("outside.md", "mauve"))
    laptop.run("memory", "update", "ci", "CI runs at noon")
    laptop.sync()
    held = {each["path"] for each in desk.sync()["held"]}
    assert {"desk app: memory/ci.md", "mcps/github.yaml", ".env", "linked.md"} <= held
    in_turn(desk, laptop)
    assert TOKEN not in everything_sent(remote)
    assert "mauve" not in everything_sent(remote)
    assert TOKEN in desk.facts()["ci"]
    assert laptop.facts()["ci"] == "CI runs at noon"


def test_the_archive_travels_only_when_asked(world):
    desk, laptop, remote = world
    head = '---\nformat: 1\nsession: "s1"\ntarget: "claude"\ndate: ""\n---\n'
    desk.project.write(
        ".agnostic-ai/local/archive/claude-s1.md", f"{head}\n## 1 user\n\nWhy zebras\n\n<!-- read 9 -->\n"
    )
    desk.sync()
    assert "zebras" not in everything_sent(remote)
    desk.sync("--archive")
    in_turn(laptop, desk)
    laptop.sync("--archive")
    assert "zebras" in laptop.run("archive", "show", "s1").out
    assert "<!-- read" not in everything_sent(remote)


def test_offline_and_a_refused_push_lose_nothing(world):
    desk, laptop, remote = world
    desk.add("port", "The port is 1")
    away = remote.root.rename(remote.root.with_name("away"))
    assert "committed here" in desk.run("home", "sync", status=1).err
    away.rename(remote.root)
    remote.git("config", "receive.maxInputSize", "1")
    assert "git push" in desk.run("home", "sync", status=1).err
    remote.git("config", "--unset", "receive.maxInputSize")
    in_turn(desk, laptop)
    assert laptop.facts() == {"port": "The port is 1"}


def test_a_push_that_loses_a_race_is_merged_and_tried_again(world):
    from agnostic_ai.home.repository import Repository

    desk, laptop, _ = world
    desk.add("port", "The port is 1")
    laptop.add("queue", "Jobs run in order")
    push, rivals = Repository.push, [laptop]

    def late_push(repository):
        if rivals:
            rivals.pop().sync()
        push(repository)

    with patch.object(Repository, "push", late_push):
        desk.sync()
    laptop.sync()
    assert set(desk.facts()) == set(laptop.facts()) == {"port", "queue"}


def test_the_locks_of_a_killed_git_do_not_block_the_next_run(world):
    desk, _, remote = world
    branch_lock = "reftable/tables.list.lock" if desk.source.has(".git/reftable") else "refs/heads/main.lock"
    for name in ("local/home/running", ".git/index.lock", f".git/{branch_lock}"):
        desk.source.write(name, "")
    desk.add("port", "The port is 1")
    desk.sync()
    assert "The port is 1" in everything_sent(remote)


def test_what_arrives_is_written_only_inside_the_stores(world, tmp_path):
    desk, _, remote = world
    desk.add("port", "The port is 1")
    desk.sync()
    outside = Folder(tmp_path / "outside")
    (desk.source / "linked").symlink_to(outside.root)
    remote.git("clone", "-q", ".", str(tmp_path / "other"))
    other = Folder(tmp_path / "other")
    [mirror] = other.root.glob("projects/*")
    for name in ("local/trust/a.json", "LOCAL/b", "linked/c", mirror / "rules/d.md", mirror / "handoffs/e.md"):
        other.write(name, "planted")
    (other / "door").symlink_to(outside.root)
    other.commit()
    other.git("push", "-q")
    assert desk.sync()["refused"] == ["LOCAL/b", "local/trust/a.json"]
    desk.sync()
    assert outside.tree() == {}
    assert not any(map(desk.source.has, ("local/trust/a.json", "LOCAL", "door")))
    assert all(data != b"planted" for data, _ in desk.project.tree().values())


def test_a_url_that_holds_a_project_or_nothing_is_not_kept(tmp_path):
    desk, _, _ = two_machines(tmp_path, joined=False)
    assert "home init" in desk.run("home", "sync", status=2).err
    desk.origin.spec("rules/a.md", "A rule\n")
    desk.origin.commit()
    assert "other than a home" in desk.run("home", "init", desk.origin.root, status=2).err
    assert "check the URL" in desk.run("home", "init", tmp_path / "missing", status=2).err
    assert desk.sync()["remote"] is None


def test_a_project_with_no_history_or_a_tracked_store_is_named_and_left_out(world):
    desk, _, remote = world
    desk.add("port", "The port is 1")
    desk.project.git("add", "-f", ".agnostic-ai/local/memory")
    assert "git tracks" in desk.sync()["left_out"][0]["reason"]
    remove_tree(desk.project / ".git")
    assert "no commit" in desk.sync()["left_out"][0]["reason"]
    assert "The port" not in everything_sent(remote)


def test_a_machine_with_no_git_identity_can_commit(tmp_path):
    desk, _, _ = two_machines(tmp_path, joined=False)
    desk.home.write(".gitconfig", "[user]\nuseConfigOnly = true\n")
    environment = {key: value for key, value in os.environ.items() if not key.endswith(("_NAME", "_EMAIL"))}
    environment |= home_variables(desk.home.root)
    subprocess.run(["agnostic-ai", "home", "init"], env=environment, cwd=desk.home.root, check=True)
    assert desk.source.git("log", "--format=%cn") == "agnostic-ai\n"


def test_a_refused_address_changes_nothing(world, tmp_path):
    desk, _, _ = world
    desk.add("brief", "Answer briefly", "--global")
    desk.sync()
    before = desk.run("home", "status").out
    desk.run("home", "init", tmp_path / "missing.git", status=2)
    assert desk.run("home", "status").out == before
