"""Every project's stores on this machine."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base import known_projects as known
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.histories import by_remote, history_of, mirrors_folder
from agnostic_ai.base.known_projects import KnownProject
from agnostic_ai.base.workspace import SOURCE, home_workspace, project_at
from agnostic_ai.memory.settling import came_with_checkout
from agnostic_ai.memory.stores import Stores, home_stores


class Project(NamedTuple):
    name: str
    stores: Stores
    record: KnownProject | None = None  # A store in the home has none once its project's folder is gone.

    def history(self, records: bool) -> str:
        """Ask git again, since a history can be rewritten. `records` saves a new answer."""
        if self.record is None:
            return known.history_in(self.stores.personal)
        history = history_of(self.record.root, self.record.history)
        if records and history and history != self.record.history:
            known.remember(self.record._replace(history=history))
        return history


def all_projects() -> list[Project]:
    """The projects whose folders are still there, then the stores in the home that none of them uses."""
    home, projects = home_workspace(), []
    for record in known.known_projects():
        if not _is_there(record.root):
            continue
        workspace = project_at(record.root)
        stores = Stores(workspace, {}, workspace, workspace.local, Boundary(workspace))
        if record.store:
            stores = stores._replace(keeper=home, personal=known.home_stores_folder() / record.store)
        projects.append(Project(record.root.name, stores, record))
    used = {project.stores.personal for project in projects}
    for folder in known.stores_in_home():
        if folder not in used:
            projects.append(Project(folder.name.rpartition("-")[0], home_stores()._replace(personal=folder)))
    return projects


def _is_there(root: Path) -> bool:
    """A folder on a drive that cannot be read counts as gone."""
    try:
        return root.is_dir()
    except OSError:
        return False


def projects_from(here: Stores) -> list[Project]:
    """All projects, with the current one first and as its own worktree has it. Clones that share a store count once."""
    projects = {project.stores.personal: project for project in all_projects()}
    current = projects.pop(here.personal, Project(here.workspace.root.name, here))
    return [current._replace(stores=here), *projects.values()]


def projects_elsewhere(projects: list[Project]) -> list[Project]:
    """The projects that only another machine has. Each one's store is its mirror, as `home sync` brought it."""
    here = {known.history_in(project.stores.personal) for project in projects if not project.record}
    here |= {project.record.history for project in projects if project.record}
    found = []
    for marker in sorted(mirrors_folder().glob(f"*/{known.MARKER}")):
        if marker.parent.name not in here:
            with suppress(InputError):
                name = str(known.read_record(marker).get("name") or marker.parent.name[:10])
                found.append(Project(name, home_stores()._replace(personal=marker.parent)))
    return found


def reason_to_leave_out(project: Project, history: str) -> str:
    """Why `home sync` cannot carry the project. It is empty if it can."""
    if came_with_checkout(project.stores):
        return f"git tracks files in its {SOURCE}/local, or a link stands there"
    if re.fullmatch(r"[0-9a-z-]+", history):
        return ""
    if project.record is None:
        return f"no command has run in its folder since the upgrade; its store is {project.stores.personal}"
    if by_remote(project.record.root):
        return "it lacks its first commit; run `agnostic-ai home sync` in its folder once, to match it by its remote"
    return "it has no commit or remote to be known by; run `agnostic-ai home name NAME` in its folder"
