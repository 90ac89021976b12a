"""Projects that their first commit does not identify: shallow clones, forks, and folders with no commit."""

import shutil

import pytest
from machines import make_shallow, two_machines
from support import Project


@pytest.fixture
def machines(tmp_path):
    desk, laptop, _ = two_machines(tmp_path)
    desk.origin.commit()
    desk.project.git("remote", "set-url", "origin", "git@example.com:me/Shop.git")
    return desk, laptop


def shallow_clone(machine, url="https://me@example.com/me/shop"):
    make_shallow(machine)
    machine.project.git("remote", "set-url", "origin", url)


def sync_all(*machines):
    for machine in machines:
        machine.sync()


@pytest.mark.parametrize("first", ["full", "shallow"])
def test_a_shallow_clone_is_matched_by_its_remote(machines, first):
    desk, laptop = machines
    shallow_clone(laptop)
    for machine, name in ((desk, "one"), (laptop, "two")):
        machine.add(name, name)
        machine.hand_off(name)
    order = [desk, laptop] if first == "full" else [laptop, desk]
    sync_all(*order, *order)
    assert set(desk.facts()) == set(laptop.facts()) == set(laptop.goals()) == set(desk.goals()) == {"one", "two"}
    laptop.run("memory", "forget", "one")
    sync_all(laptop, desk)
    assert list(desk.facts()) == ["two"] and desk.proposals() == []
    assert len(list((desk.source / "projects").iterdir())) == 1


def test_two_shallow_clones_meet_and_one_may_deepen(machines):
    desk, laptop = machines
    for machine in machines:
        shallow_clone(machine, machine.origin.root.as_uri())
    desk.add("one", "One")
    sync_all(desk, laptop)
    assert list(laptop.facts()) == ["one"]
    laptop.project.git("fetch", "-q", "--unshallow")
    laptop.add("two", "Two")
    desk.add("three", "Three")
    sync_all(laptop, desk, laptop)
    assert set(desk.facts()) == set(laptop.facts()) == {"one", "two", "three"}


def test_a_remote_counts_only_after_the_users_own_command_there(machines, tmp_path):
    desk, laptop = machines
    desk.add("one", "One")
    desk.sync()
    shallow_clone(laptop)
    laptop.add("two", "Two")
    [left_out] = laptop.sync(project=Project(tmp_path / "elsewhere"))["left_out"]
    assert "home sync" in left_out["reason"] and list(laptop.facts()) == ["two"]


@pytest.mark.parametrize("setting", ["", "memory: {personal: repo}\n"])
def test_a_name_keeps_a_fork_apart(machines, setting):
    desk, laptop = machines
    laptop.add("before", "Before")
    fork = laptop.clone("fork", setting)
    laptop.sync()
    assert list(laptop.facts(project=fork)) == ["before"]
    laptop.run("home", "name", "blog", project=fork)
    fork = Project(fork.root.rename(fork.root.with_name("renamed")))
    laptop.add("blog", "Blog", project=fork)
    laptop.add("shop", "Shop")
    other = desk.clone("their fork")
    desk.run("home", "name", "Blog", project=other)
    sync_all(laptop, desk)
    assert set(laptop.facts(project=fork)) == set(desk.facts(project=other)) == {"before", "blog"}
    assert set(laptop.facts()) == set(desk.facts()) == {"before", "shop"}
    desk.run("home", "name", "--remove", project=other)
    desk.sync()
    assert "shop" in desk.facts(project=other)


def test_a_named_folder_travels_without_git_and_keeps_its_name_in_git(machines, tmp_path):
    desk, laptop = machines
    here, there = Project(tmp_path / "notes"), Project(tmp_path / "other notes")
    desk.add("one", "One", project=here)
    assert "home name" in desk.sync(project=here)["left_out"][0]["reason"]
    desk.run("home", "name", "notes", project=here)
    laptop.run("home", "name", "notes", project=there)
    sync_all(desk, laptop)
    there.commit()
    laptop.add("two", "Two", project=there)
    sync_all(laptop, desk)
    assert set(desk.facts(project=here)) == set(laptop.facts(project=there)) == {"one", "two"}


def test_a_name_does_not_come_with_a_copy_of_the_folder(machines, tmp_path):
    desk, laptop = machines
    desk.run("home", "name", "shop")
    desk.add("one", "One")
    sync_all(desk, laptop)
    shutil.rmtree(desk.project / ".agnostic-ai/local")
    copy = Project(shutil.copytree(desk.project.root, tmp_path / "copy"))
    laptop.sync(project=copy)
    assert laptop.facts(project=copy) == {}
