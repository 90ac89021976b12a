"""Lets a command see the project as a hook does."""

from __future__ import annotations

from pathlib import Path

from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import find_project, home_workspace, project_at
from agnostic_ai.hooks.event import Event
from agnostic_ai.load import load_manifests
from agnostic_ai.settings.cache import require_cache


def event_here(builtin: str, script: str = "", shell: str = "bash") -> Event:
    """A shell call in the working folder, with the project's settings, or the home's if only that has the builtin."""
    cwd, project, home = Path.cwd().resolve(), find_project(), home_workspace()
    owners = [owner for owner in (project, home if home.source.is_dir() else None) if owner]
    # Hooks make do with a broken manifest; a person should be told.
    enabling = (owner for owner in owners if builtin in load_manifests(owner).personal.builtins)
    owner = next(enabling, project)
    payload = {"tool_name": "shell", "tool_input": {"command": script, "shell": shell}}
    dialect = {"tools": {}, "tool_kinds": {"shell": "shell"}}
    workspace, cache = project or project_at(Git(cwd).top or cwd), require_cache(owner) if owner else {}
    return Event("before-tool", "", payload, dialect, workspace, cache, cwd, {"global": ""} if owner == home else {})
