"""Where each layer of memory lives. Light enough for hooks to import."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from agnostic_ai.errors import bad_input
from agnostic_ai.git import Git
from agnostic_ai.workspace import Workspace, find_project, home_workspace, project_at


class Stores(NamedTuple):
    workspace: Workspace
    settings: Mapping[str, Any]  # the manifest, with the local one over it
    keeper: Workspace  # whose `local/` has the personal layers: the main checkout, or the home
    personal: Path  # holds memory/, inbox/, handoffs/, archive/, cache/ and BOARD.md

    @property
    def facts(self) -> Path:
        return self.workspace.source / "memory"

    @property
    def personal_facts(self) -> Path:
        return self.personal / "memory"

    @property
    def global_facts(self) -> Path:
        return home_workspace().source / "memory"

    @property
    def roles(self) -> Path:
        return self.facts / "roles"

    @property
    def entries(self) -> Path:
        return self.facts / "entries"

    @property
    def log(self) -> Path:
        return self.workspace.source / "log"

    def personal_folder(self, name: str = "") -> Path:
        """Make a folder among the personal layers, ready to write in."""
        return self.keeper.private_folder(self.personal / name)

    def shared_folder(self, folder: Path) -> Path:
        """Make a tracked folder, ready to write in."""
        if not self.workspace.contains(folder):
            raise bad_input("a link leads out of the project", "replace it with a folder", self.workspace.label(folder))
        folder.mkdir(parents=True, exist_ok=True)
        return folder


def stores_of(workspace: Workspace, settings: Mapping[str, Any]) -> Stores:
    """In a hook: `stores_of(event.workspace, event.digest.get("settings", {}))`."""
    git, main = Git(workspace.root), workspace
    if git.common_dir and git.common_dir != git.git_dir:  # a linked worktree
        is_bare = git.common_dir.name != ".git"
        main = project_at((git.common_dir if is_bare else git.common_dir.parent) / git.prefix)
    if (settings.get("memory") or {}).get("personal") != "repo":
        return Stores(workspace, settings, main, main.local)
    import hashlib

    home, key = home_workspace(), hashlib.sha256(os.fsencode(main.root)).hexdigest()[:10]
    return Stores(workspace, settings, home, home.local / "projects" / f"{main.root.name}-{key}")


def open_stores() -> Stores:
    """For a command: the nearest project's stores or, with no manifest, those of the repository or the folder."""
    from agnostic_ai.hooks.digest import read_digest

    if project := find_project():
        return stores_of(project, read_digest(project)["settings"])
    home, here = home_workspace(), Path.cwd().resolve()
    settings = read_digest(home)["settings"] if home.source.is_dir() else {}
    return stores_of(project_at(Git(here).top or here), settings)
