"""Two machines work and sync in a random order, with outages and kills. They must end alike, and lose nothing."""

import os
import random
from collections import Counter
from contextlib import suppress
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from machines import make_shallow, two_machines
from support import Folder

from agnostic_ai.base.git import Git
from agnostic_ai.home.merging import merge_lines

SEEDS = range(int(os.environ.get("HOME_SEEDS", "3")))  # Set the variable for a longer search.
STEPS = 24


class Killed(BaseException):
    pass


def sync_until_killed(machine, steps):
    """End the run at one of the moments when it replaces, renames or deletes a file, or has git change a ref."""
    left = [steps]

    def counted(function, counts=lambda *arguments: True):
        def call(*arguments, **options):
            if counts(*arguments):
                left[0] -= 1
            if left[0] < 0:
                raise Killed
            return function(*arguments, **options)

        return call

    def changes_a_ref(git, command, *rest):
        return command in ("fast-import", "update-ref", "fetch", "push")

    files = {name: counted(getattr(os, name)) for name in ("replace", "rename", "unlink")}
    with suppress(Killed), patch.multiple(os, **files), patch.object(Git, "run", counted(Git.run, changes_a_ref)):
        machine.sync()


def texts_of(machine):
    return {*machine.facts().values(), *(proposal["text"] for proposal in machine.proposals())}


@pytest.mark.parametrize("seed", SEEDS)
def test_any_interleaving_converges_and_loses_nothing(tmp_path, seed):
    chance = random.Random(seed)
    desk, laptop, remote = two_machines(tmp_path)
    if seed % 2:
        make_shallow(laptop)
        desk.project.git("remote", "set-url", "origin", desk.origin.root.as_uri())
    desk.run("vault", "init", "--global", desk.home / "notes")
    vaults = {desk: Folder(desk.home / "notes"), laptop: Folder(laptop.source / "vault")}
    desk.add("shared", "Version zero", chance.choice(["--personal", "--global"]))
    desk.sync()
    laptop.sync()
    must_stay, goals, notes, pages = {"Version zero"}, [], set(), set()
    for step in range(STEPS):
        machine, text = chance.choice([desk, laptop]), f"Text number {step}"
        action = chance.choice(["add", "edit", "edit", "forget", "hand off", "note", "sync", "sync", "kill", "offline"])
        facts = machine.facts()
        name = chance.choice(sorted(facts) or [None])
        if action == "add" or name is None:
            machine.add(f"fact-{step}", text, chance.choice(["--personal", "--global"]))
            must_stay.add(text)
        elif action == "edit":
            machine.run("memory", "update", name, text)
            must_stay = must_stay - {facts[name]} | {text}
        elif action == "forget":
            machine.run("memory", "forget", name)
            must_stay.discard(facts[name])
        elif action == "hand off":
            machine.hand_off(text)
            goals.append(text)
        elif action == "note":
            machine.run("memory", "note", "reviewer", text, "--global")
            notes.add(text)
            pages.add(vaults[machine].write(f"wiki/{step}.md", text).name)
        elif action == "kill":
            sync_until_killed(machine, chance.randrange(14))
        elif action == "offline":
            away = remote.root.rename(tmp_path / "away")
            machine.sync(status=1)
            away.rename(remote.root)
        else:
            machine.sync()
    for machine in (desk, laptop, desk):
        assert machine.sync()["conflicts"] == []
    assert desk.facts() == laptop.facts()
    assert desk.goals() == laptop.goals()
    assert sorted(desk.goals()) == sorted(goals)
    for machine in (desk, laptop):
        assert must_stay <= texts_of(machine)
        assert {page.name for page in (vaults[machine] / "wiki").glob("*.md")} == pages
        listed = machine.run("memory", "list", "--role", "reviewer", "--json").json["notes"]
        assert sorted(note["text"] for note in listed) == sorted(notes)
        assert "-line" not in machine.run("memory", "lint", status=None).out
        assert machine.sync()["sent"] == []


LINES = st.lists(st.sampled_from("abcdefgh"), unique=True)


@given(LINES, LINES, LINES)
def test_a_merged_list_has_each_addition_once_and_no_removed_line(base, ours, theirs):
    removed = set(base) - (set(ours) & set(theirs))
    assert Counter(merge_lines(base, ours, theirs)) == Counter({*ours, *theirs} - removed)
