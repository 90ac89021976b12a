"""The settings that hooks need, as JSON, so that they load no YAML and no target."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any

from agnostic_ai import __version__
from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.base.state_files import read_state, seal
from agnostic_ai.base.workspace import Workspace

CACHE_FILE = "hook-settings.json"
FORMAT = 6

SettingsCache = dict[str, Any]
Stamps = dict[str, list[int] | None]


def stamp(paths: Iterable[str]) -> Stamps:
    """A value for each path that changes when its file does."""
    stamps: Stamps = {}
    for path in paths:
        try:
            status = os.stat(path)
            stamps[path] = [status.st_ino, status.st_ctime_ns, status.st_size]
        except OSError:
            stamps[path] = None
    return stamps


def last_good_cache(workspace: Workspace) -> SettingsCache | None:
    """The settings as they last loaded in this very folder, however old they are."""
    try:
        cache: SettingsCache = json.loads(read_state(workspace, workspace.state / CACHE_FILE) or b"")
        if cache["format"] == FORMAT and cache["seal"] and cache["seal"] == seal(workspace):
            return cache
    except (KeyError, OSError, RecursionError, TypeError, ValueError):
        pass
    return None


def stored_cache(workspace: Workspace) -> SettingsCache | None:
    """The cache, unless it is missing or old."""
    cache = last_good_cache(workspace)
    if cache and cache["version"] == __version__ and stamp(cache["stamp"]) == cache["stamp"]:
        return cache
    return None


def read_cache(workspace: Workspace, saves: bool = True) -> SettingsCache:
    """The settings for a hook. If they do not load, these are the last good ones, and `failure` says why."""
    if (cache := stored_cache(workspace)) is not None:
        return cache
    from agnostic_ai.settings.cache_builder import rebuild_cache

    return rebuild_cache(workspace, saves)


def require_cache(workspace: Workspace) -> SettingsCache:
    """The settings for a command, which must stop if a manifest does not load."""
    cache = read_cache(workspace)
    failure = cache.get("failure")
    if failure and failure["is_in_manifest"]:
        raise InputError(*(Problem(*fields) for fields in failure["problems"]))
    return cache
