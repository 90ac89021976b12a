"""Lets a hook keep the index warm without waiting for it."""

from __future__ import annotations

import sys
from contextlib import suppress

from agnostic_ai.memory.preferences import setting
from agnostic_ai.memory.stores import Stores


def refresh_in_background(stores: Stores) -> None:
    """Embed what is new in a detached process. Keywords need none: the next search indexes them in milliseconds."""
    if not setting(stores, "search", "semantic").value:
        return
    import subprocess

    # -P keeps a project's own modules from standing in for ours.
    command = [sys.executable, "-P", "-m", "agnostic_ai", "memory", "search", "--refresh"]
    nowhere = subprocess.DEVNULL
    with suppress(OSError):
        subprocess.Popen(
            command,
            cwd=stores.workspace.root,
            stdin=nowhere,
            stdout=nowhere,
            stderr=nowhere,
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )
