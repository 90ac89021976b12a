"""Append a session's new turns to its conversation file, and start `memory suggest` when it is due."""

from __future__ import annotations

from agnostic_ai.base.workspace import home_workspace
from agnostic_ai.handlers._session import event_stores, event_transcript, project_digest
from agnostic_ai.hooks.event import Event
from agnostic_ai.memory.search.background import refresh_in_background
from agnostic_ai.memory.stores import Stores
from agnostic_ai.sessions import suggest_state
from agnostic_ai.sessions.archive import Progress, archive
from agnostic_ai.sessions.suggest_state import TRIED
from agnostic_ai.settings.cache import read_cache

EVENT = "stop"
BUILTIN = "archive"
FLAGS = ()
IS_GUARD = False


def handle(event: Event) -> None:
    if suggest_state.is_suggesting() or not (found := event_transcript(event)):
        return
    reader, transcript = found
    if event.name == EVENT:
        reader.settle(transcript)
    stores = event_stores(event)
    progress = archive(stores, event.target, reader, transcript)
    if event.name == EVENT and progress.added:
        refresh_in_background(stores)
    if event.name == EVENT and _is_suggestion_due(event, stores, progress):
        suggest_state.advance(stores, TRIED, {progress.path.name: progress.turns})
        _start_suggesting(event, progress)


def _is_suggestion_due(event: Event, stores: Stores, progress: Progress) -> bool:
    home = home_workspace()
    digests = [read_cache(home) if any(path.exists() for path in home.manifests + home.local_manifests) else {}]
    settings = suggest_state.settings_from(*(d.get("trusted_settings") for d in [*digests, project_digest(event)]))
    if not (settings.command and settings.auto):
        return False
    return progress.turns - suggest_state.marks(stores, TRIED).get(progress.path.name, 0) >= settings.turns


def _start_suggesting(event: Event, progress: Progress) -> None:
    from agnostic_ai.base.processes import start_detached

    start_detached(["memory", "suggest", "--session", progress.path.name, "--background"], event.workspace.root)
