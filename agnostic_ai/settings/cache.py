"""The settings that hooks need, as JSON, so that they load no YAML and no target."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any

from agnostic_ai import __version__
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.workspace import Workspace

CACHE_FILE = "hook-settings.json"
FORMAT = 4

SettingsCache = dict[str, Any]


def stamp(paths: Iterable[str]) -> dict[str, list[int] | None]:
    """Changes when a file does. It holds the inode and change time, which no checkout can bring along."""
    stamps: dict[str, list[int] | None] = {}
    for path in paths:
        try:
            status = os.stat(path)
            stamps[path] = [status.st_ino, status.st_ctime_ns, status.st_size]
        except OSError:
            stamps[path] = None
    return stamps


def stored_cache(workspace: Workspace) -> SettingsCache | None:
    """None if it is missing or old."""
    try:
        cache: SettingsCache = json.loads(read_bytes(workspace.state / CACHE_FILE) or b"")
        is_ours = [cache["format"], cache["version"]] == [FORMAT, __version__]
        is_here = all(str(path) in cache["stamp"] for path in workspace.manifests)
        return cache if is_ours and is_here and stamp(cache["stamp"]) == cache["stamp"] else None
    except (KeyError, OSError, TypeError, ValueError):
        return None


def read_cache(workspace: Workspace, saves: bool = True) -> SettingsCache:
    if (cache := stored_cache(workspace)) is not None:
        return cache
    from agnostic_ai.settings.cache_builder import rebuild_cache

    return rebuild_cache(workspace, saves)
