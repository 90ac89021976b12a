"""Give the model the rules of the home's builtins, less those that the project's own files hold."""

from __future__ import annotations

from agnostic_ai.base.resources import resource
from agnostic_ai.base.state_files import LEDGER
from agnostic_ai.hooks.event import Event, Reply
from agnostic_ai.settings.installed import has_hook
from agnostic_ai.settings.lookup import Settings

EVENT = "session-start"
FLAGS = ("builtins",)
BUILTIN = ""
IS_GUARD = False


def handle(event: Event) -> Reply:
    wanted = set(event.options.get("builtins", "").split(",")) - set(_builtins_in_project(event))
    texts = []
    for path in sorted(resource("builtins").glob("*/rules/*.md")):
        if path.parent.parent.name in wanted:
            texts.append(path.read_text("utf-8").partition("\n---\n")[2].strip())
    return Reply("\n\n".join(texts))


def _builtins_in_project(event: Event) -> list[str]:
    """A clone that ignores its outputs has no rules until its first sync."""
    project = event.workspace
    cache = Settings(project, is_global_hook=True).project
    if event.target not in cache.get("targets", ()):
        return []
    if not (project.state / LEDGER).is_file() and not has_hook(project, cache, "memory", event.target):
        return []
    return list(cache["settings"].get("builtins", ()))
