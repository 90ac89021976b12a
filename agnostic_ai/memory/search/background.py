"""Lets a hook keep the index warm without waiting for it."""

from __future__ import annotations

from contextlib import suppress

from agnostic_ai.memory.stores import Stores


def refresh_in_background(stores: Stores) -> None:
    """Embed what is new in a detached process. Keywords need none: the next search indexes them in milliseconds."""
    if not stores.all_settings().find("search", "semantic").value:
        return
    from agnostic_ai.base.processes import start_detached

    with suppress(OSError):
        start_detached(["memory", "search", "--refresh"], stores.workspace.root)
