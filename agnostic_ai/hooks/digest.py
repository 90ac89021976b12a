"""The settings that hooks need, as JSON, so that they load no YAML and no target."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from typing import Any

from agnostic_ai import __version__
from agnostic_ai.files import read_bytes
from agnostic_ai.workspace import Workspace

DIGEST = "hook-settings.json"
FORMAT = 1

Digest = dict[str, Any]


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


def stored_digest(workspace: Workspace) -> Digest | None:
    """None if it is missing or old."""
    try:
        digest: Digest = json.loads(read_bytes(workspace.state / DIGEST) or b"")
        is_ours = [digest["format"], digest["version"]] == [FORMAT, __version__]
        is_here = all(str(path) in digest["stamp"] for path in workspace.manifests)
        return digest if is_ours and is_here and stamp(digest["stamp"]) == digest["stamp"] else None
    except (KeyError, OSError, TypeError, ValueError):
        return None


def read_digest(workspace: Workspace) -> Digest:
    if (digest := stored_digest(workspace)) is not None:
        return digest
    from agnostic_ai.hooks.digest_builder import rebuild_digest

    return rebuild_digest(workspace)
