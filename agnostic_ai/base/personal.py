"""Where personal things live: a project's own memory, on which sync and the commands must agree, and other tools'."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import Workspace, home_workspace, project_at


def main_checkout(workspace: Workspace) -> Workspace:
    git = Git(workspace.root)
    if not git.common_dir or git.common_dir == git.git_dir:
        return workspace
    is_bare = git.common_dir.name != ".git"
    return project_at((git.common_dir if is_bare else git.common_dir.parent) / git.prefix)


def personal_place(workspace: Workspace, settings: Mapping[str, Any]) -> tuple[Workspace, Path]:
    """The folder, and the workspace whose `local/` holds it. Every worktree of a repository gets the same."""
    main = main_checkout(workspace)
    if (settings.get("memory") or {}).get("personal") != "repo":
        return main, main.local
    import hashlib

    home, key = home_workspace(), hashlib.sha256(os.fsencode(main.root)).hexdigest()[:10]
    return home, home.local / "projects" / f"{main.root.name}-{key}"


def tool_home(variable: str, default: str) -> Path:
    """Another tool's folder in the home, unless the variable moves it."""
    return Path(inputs.variable(variable) or Path.home() / default).expanduser()
