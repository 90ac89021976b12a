"""Machines with a temp home each, which share one bare repository."""

import os
from unittest.mock import patch

from support import Folder, Project, home_variables, remove_tree


class Machine:
    def __init__(self, top, name, origin, more=""):
        self.home = Folder(top / name / "home")
        self.source = Folder(self.home / ".agnostic-ai")
        self.origin = origin
        self.project = self.clone(f"{name} app", more)

    def clone(self, name, more=""):
        path = self.home.root.parent / name
        self.origin.git("clone", "-q", ".", str(path))
        project = Project(path)
        if more:
            project.write("agnostic-ai.local.yaml", more)
        return project

    def run(self, *arguments, project=None, **options):
        with patch.dict(os.environ, home_variables(self.home.root)):
            return (project or self.project).run(*arguments, **options)

    def sync(self, *flags, **options):
        return self.run("home", "sync", "--json", *flags, **options).json

    def add(self, name, text, scope="--personal", **options):
        self.run("memory", "add", text, "--name", name, scope, **options)

    def facts(self, **options):
        return {fact["name"]: fact["text"] for fact in self.run("memory", "list", "--json", **options).json["facts"]}

    def hand_off(self, goal, **options):
        self.run("handoff", "write", "--tool", "codex", stdin=f"## Goal\n{goal}\n", **options)

    def goals(self, **options):
        """The newest comes first."""
        handoffs = self.run("handoff", "list", "--json", **options).json["handoffs"]
        return [handoff["sections"]["Goal"][0] for handoff in handoffs]

    def proposals(self):
        return self.run("memory", "review", "--json").json["proposals"]


def two_machines(top, joined=True):
    """The first keeps personal memory in its checkout, and the second in its home."""
    origin = Project(top / "origin")
    origin.manifest(more="builtins: [memory, handoff]")
    origin.commit()
    remote = Folder(top / "remote.git")
    remote.git("init", "-q", "--bare", "-b", "main")
    machines = Machine(top, "desk", origin), Machine(top, "laptop", origin, "memory: {personal: repo}\n")
    if joined:
        for machine in machines:
            machine.run("home", "init", remote.root)
    return *machines, remote


def make_shallow(machine):
    remove_tree(machine.project.root)
    machine.origin.git("clone", "-q", "--depth", "1", machine.origin.root.as_uri(), str(machine.project.root))


def everything_sent(remote):
    return remote.git("log", "--all", "-p", "-m")
