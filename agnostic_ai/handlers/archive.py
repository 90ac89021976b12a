"""Append a session's new turns and steps to its file, catch up on others, and start `memory suggest` when it is due."""

from __future__ import annotations

from agnostic_ai.handlers._session import event_finder, event_stores, event_transcript
from agnostic_ai.hooks.event import Event
from agnostic_ai.memory.search.background import refresh_in_background
from agnostic_ai.memory.stores import Stores
from agnostic_ai.sessions.archiving import suggest_state
from agnostic_ai.sessions.archiving.archive import Progress, archive
from agnostic_ai.sessions.archiving.suggest_state import TRIED

EVENT = "stop"
BUILTIN = "archive"
FLAGS = ()
IS_GUARD = False


def handle(event: Event) -> None:
    if suggest_state.is_suggesting():
        return
    if event.name == "session-start":
        _catch_up(event, event_stores(event))
        return
    found = event_transcript(event)
    if found is None:
        return
    reader, transcript = found
    if event.name == EVENT:
        reader.settle(transcript)
    stores = event_stores(event)
    progress = archive(stores, event.target, reader, transcript, has_ended=event.name == "session-end")
    if event.name != EVENT:
        return
    if progress.added and progress.added == progress.turns:  # The start hook may be missing, or not yet trusted.
        _catch_up(event, stores)
    if progress.has_grown:
        refresh_in_background(stores)
    if _is_suggestion_due(event, stores, progress):
        suggest_state.advance(stores, TRIED, {progress.path.name: progress.turns})
        _start_suggesting(event, progress)


def _catch_up(event: Event, stores: Stores) -> None:
    from agnostic_ai.sessions.archiving.catching_up import catch_up

    if catch_up(stores, event_finder(event), event.session):
        refresh_in_background(stores)


def _is_suggestion_due(event: Event, stores: Stores, progress: Progress) -> bool:
    settings = suggest_state.suggest_settings(event.settings())
    if not (settings.command and settings.auto):
        return False
    return progress.turns - suggest_state.marks(stores, TRIED).get(progress.path.name, 0) >= settings.turns


def _start_suggesting(event: Event, progress: Progress) -> None:
    from agnostic_ai.base.processes import start_detached

    start_detached(["memory", "suggest", "--session", progress.path.name, "--background"], event.workspace.root)
