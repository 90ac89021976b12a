"""What the hooks that follow a session have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from agnostic_ai.base.personal import is_plain_folder
from agnostic_ai.hooks.event import Event
from agnostic_ai.memory.settling import settle
from agnostic_ai.memory.stores import Stores, stores_of
from agnostic_ai.settings.cache import SettingsCache, read_cache

if TYPE_CHECKING:
    from agnostic_ai.sessions.transcripts import Reader, Transcript
    from agnostic_ai.sessions.work.finding import Finder


def project_digest(event: Event) -> SettingsCache:
    """A hook installed in the home is given the home's settings, but must write where the project's commands read."""
    if "global" in event.options and any(path.exists() for path in event.workspace.manifests):
        return read_cache(event.workspace)
    return event.cache


def event_transcript(event: Event) -> tuple[Reader, Transcript] | None:
    from agnostic_ai.sessions.transcripts import reader_of

    reader = reader_of(event.dialect)
    if reader and (transcript := reader.locate(event.session, event.transcript)):
        return reader, transcript
    return None


def event_stores(event: Event) -> Stores:
    cache = project_digest(event)
    settings = cache.get("settings", {})
    if "global" in event.options and is_plain_folder(event.workspace):  # Such a folder must get no files of ours.
        settings = {**settings, "memory": {**(settings.get("memory") or {}), "personal": "repo"}}
    stores = stores_of(event.workspace, settings)
    if not cache.get("failure"):  # Settings that did not load are no reason to move a store.
        settle(stores)
    return stores


def event_finder(event: Event) -> Finder:
    from agnostic_ai.sessions.work.finding import HOOK_PATIENCE, Finder, known_readers

    return Finder(event.workspace.root, known_readers(event.cache.get("dialects", {})), HOOK_PATIENCE)
