"""Saves a setting for the user, and says where."""

from __future__ import annotations

from typing import Any

from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import Workspace, home_workspace, open_workspace
from agnostic_ai.cli._console import tell
from agnostic_ai.settings.saving import save_setting


def settings_workspace(is_global: bool) -> Workspace:
    return home_workspace() if is_global else open_workspace()


def save_and_tell(workspace: Workspace, section: str, values: dict[str, Any], *, is_own: bool = True) -> None:
    path = save_setting(workspace, section, values, is_own=is_own)
    git = Git(workspace.root)
    is_exposed = is_own and not workspace.is_global and git.top and not git.ignored([path.name])
    advice = " It is yours alone: run `agnostic-ai sync`, which makes git ignore it." if is_exposed else ""
    tell(f"Saved in {workspace.label(path)}.{advice}")
