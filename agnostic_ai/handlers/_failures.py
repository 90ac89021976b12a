"""What a hook does when its settings do not load or its streams are broken, since it may not fail."""

from __future__ import annotations

import json
import os
import sys
from contextlib import suppress

from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.hooks.event import Event
from agnostic_ai.settings.cache import SettingsCache
from agnostic_ai.settings.lookup import Settings

TOLD = "settings-failures.json"
_KEPT_MARKS = 20


def failure_notice(event: Event, settings: Settings, hook: str) -> str:
    """A notice of settings that do not load. It is given once for each session and state of the files."""
    caches = [cache for cache in (settings.project, settings.home) if "failure" in cache]
    if not caches:
        return ""
    from zlib import crc32

    from agnostic_ai.hooks.log import log_failure
    from agnostic_ai.hooks.state import State

    state = State(event.workspace)
    mark = crc32(json.dumps([event.session, *(cache["failure"] for cache in caches)]).encode())
    told = state.read(TOLD).get("marks", [])
    if mark in told:
        return ""
    notice = "\n".join(map(_describe, caches))
    with suppress(InputError, OSError):
        state.write(TOLD, {"marks": [*told, mark][-_KEPT_MARKS:]})
    log_failure(event.workspace, hook, event.target, notice)
    tell(notice)
    return notice


def _describe(cache: SettingsCache) -> str:
    problem = Problem(*cache["failure"]["problems"][0])
    if "seal" in cache:
        outcome = "hooks keep the last settings that loaded"
    elif "format" in cache:
        outcome = "hooks go on with the rest"
    else:
        outcome = "hooks run without them, and no session is recorded"
    return f"agnostic-ai: settings do not load, so {outcome}: {problem}"


def knows_personal_store(settings: Settings) -> bool:
    """A manifest that has never loaded may name another store, so nothing is written until it loads."""
    cache = settings.project or settings.home
    return "failure" not in cache or "format" in cache


def tell(text: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError, ValueError):
            print(text, file=sys.stderr)


def drop_broken_streams() -> None:
    """Python flushes both streams on its way out, and exits with 120 if that fails."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except (OSError, ValueError):
            with suppress(OSError, ValueError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
