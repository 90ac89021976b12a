"""What the home's copy of a builtin hook does in a project that has the same builtin."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from agnostic_ai.hooks.event import Event
from agnostic_ai.settings.installed import has_guard, has_hook
from agnostic_ai.settings.lookup import Settings

if TYPE_CHECKING:
    from agnostic_ai.handlers._contract import Handler


def event_for_home_copy(handler: Handler, event: Event) -> Event | None:
    """None if the home's copy stands down, since the project's own runs.

    The harness may not have loaded the project's guard. The home's then judges with the project's settings, so that
    the verdict is the same whether one of them runs or both.
    """
    settings = Settings(event.workspace, is_global_hook=True)
    if not _is_installed(handler, event, settings):
        return event
    is_at_root = _starting_folder(event) == event.workspace.root
    if handler.BUILTIN == "guards":
        if is_at_root and event.dialect["root_variable"] and not event.dialect["needs_trust"]:
            return None
        options = {key: value for key, value in event.options.items() if key != "global"}
        return event._replace(cache=settings.project, options=options)
    if event.dialect["root_only"] and not is_at_root:
        return event
    return None


def _is_installed(handler: Handler, event: Event, settings: Settings) -> bool:
    project, cache = event.workspace, settings.project
    if handler.BUILTIN not in cache["settings"].get("builtins", ()) or event.target not in cache["targets"]:
        return False
    if not event.dialect["in_projects"]:
        return False
    if handler.IS_GUARD:
        return has_guard(project, cache, handler.BUILTIN, event.target) and not settings.loosens_home(handler.BUILTIN)
    name = handler.handle.__module__.rpartition(".")[2]
    return has_hook(project, cache, name, event.target)


def _starting_folder(event: Event) -> Path:
    """The payload's folder follows each `cd` of the agent, so it counts only if no variable names the session's."""
    if folder := os.environ.get(event.dialect["root_variable"]):
        return Path(folder).resolve()
    return event.cwd
