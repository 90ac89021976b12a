"""Gives a harness's name for a hook event its portable name."""

from __future__ import annotations

import re
from collections.abc import Mapping

from agnostic_ai.model.events import COMMON_EVENTS

TOOL_EVENTS = ("before-tool", "after-tool")


def in_snake_case(event: str) -> str:
    return re.sub(r"\B([A-Z])", r"_\1", event).lower()


def portable_event(native_event: object, *dialects: Mapping[str, str]) -> str | None:
    """Each dialect maps portable names to native ones. Claude's names count last, since many harnesses accept them."""
    for events in (*dialects, COMMON_EVENTS):
        for portable, native in events.items():
            if native == native_event:
                return portable
    return None
