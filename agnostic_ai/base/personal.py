"""Where personal things live: a project's own memory, on which sync and the commands must agree, and other tools'."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.git import Git
from agnostic_ai.base.known_projects import home_store, home_stores_folder, known_project, repository_of
from agnostic_ai.base.workspace import Workspace, home_workspace, project_at


def main_checkout(workspace: Workspace) -> Workspace:
    """The same project in the repository's main worktree. Where git does not name one, the git folder stands in."""
    git = Git(workspace.root)
    if not git.common_dir or not git.is_linked_worktree or not _is_registered_worktree(git):
        return workspace
    top = git.common_dir
    if top.name == ".git":
        top = top.parent
    elif named := git.main_worktree:
        if inputs.is_dir(project_at(top / git.prefix).local):  # An earlier release kept the personal store there.
            return project_at(top / git.prefix)
        top = named
    return project_at(top / git.prefix)


def _is_registered_worktree(git: Git) -> bool:
    """An unpacked archive could claim to be a worktree of another project, to get its memory and approvals."""
    assert git.git_dir and git.top
    if git.git_dir.parent.parent != git.common_dir:
        return False
    registered = git.git_dir / os.fsdecode(read_bytes(git.git_dir / "gitdir") or b"").strip()
    # A worktree that was moved by hand is still registered at its old place, where nothing is.
    return not inputs.exists(registered) or inputs.real_path(registered) == inputs.real_path(git.top / ".git")


def personal_place(workspace: Workspace, settings: Mapping[str, Any]) -> tuple[Workspace, Path]:
    """The folder, and the workspace whose `local/` holds it. Every worktree of a repository gets the same."""
    main = main_checkout(workspace)
    chosen = (settings.get("memory") or {}).get("personal")
    if chosen == "repo":
        return home_workspace(), home_store(main.root)
    # A linked worktree seldom has the local manifest, so it follows the main checkout.
    if main != workspace and (project := known_project(main.root)) and project.store:
        return home_workspace(), home_stores_folder() / project.store
    if not chosen and (name := _store_of_cleaned_checkout(main)):
        return home_workspace(), home_stores_folder() / name
    if is_plain_folder(main) and inputs.is_dir(store := home_store(main.root)):  # A global hook has made this store.
        return home_workspace(), store
    return main, main.local


def _store_of_cleaned_checkout(main: Workspace) -> str:
    """`git clean` deletes the local manifest, and the store must not then move into the reach of the next one."""
    project = known_project(main.root)
    if not project or not project.store or any(map(inputs.lexists, main.local_manifests)):
        return ""
    if not project.repository or project.repository != repository_of(main.root):
        return ""
    return project.store


def is_plain_folder(workspace: Workspace) -> bool:
    """Whether it has no manifest, no source folder and no repository, like a folder of downloads."""
    if any(map(inputs.lexists, (*workspace.manifests, workspace.source))):
        return False
    return Git(workspace.root).top is None


def tool_home(variable: str, default: str) -> Path:
    """Another tool's folder in the home, unless the variable moves it."""
    return named_path(variable) or Path.home() / default


def named_path(variable: str) -> Path | None:
    """The path in an environment variable, or None if that is unset or empty."""
    if value := inputs.variable(variable):
        return Path(os.path.expanduser(value))
    return None
