"""Joins a shallow clone, which is known only by its remote, to the project that a full clone knows by its history."""

from __future__ import annotations

import re
from collections.abc import Iterable

from agnostic_ai.base.histories import BY_NAME, BY_REMOTE, MIRRORS, REMOTES, by_remote
from agnostic_ai.base.known_projects import KnownProject
from agnostic_ai.home.merging import merge
from agnostic_ai.home.tree import EMPTY, Tree, beneath

_REMOTE_FILE = re.compile(rf"({MIRRORS}/[^/]+/){REMOTES}/({BY_REMOTE}[^/]+)")


def with_remotes(home: Tree, projects: Iterable[KnownProject]) -> Tree:
    """Each mirror names its full clones' remotes, and takes in the mirror that stood under such a remote."""
    home = dict(home)
    for project in projects:
        if project.history.startswith((BY_NAME, BY_REMOTE)) or not (remote := by_remote(project.root)):
            continue
        mirror = f"{MIRRORS}/{project.history}/"
        if beneath(home, mirror) or beneath(home, f"{MIRRORS}/{remote}/"):
            home[f"{mirror}{REMOTES}/{remote}"] = EMPTY
    for found in filter(None, map(_REMOTE_FILE.fullmatch, sorted(home))):
        home = _moved(home, f"{MIRRORS}/{found[2]}/", found[1])
    return home


def _moved(home: Tree, old: str, new: str) -> Tree:
    moving = {new + name.removeprefix(old): file for name, file in beneath(home, old).items()}
    if not moving:
        return home
    rest = {name: file for name, file in home.items() if not name.startswith(old)}
    return rest | merge({}, moving, beneath(home, new))
