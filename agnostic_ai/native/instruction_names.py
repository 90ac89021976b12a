"""The further instruction files that a harness's settings name, as Gemini's `context.fileName` does."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from agnostic_ai.formats.address import lookup
from agnostic_ai.model.target import Key


def names_in(settings: Mapping[str, Any], key: Key) -> list[str]:
    """The setting is one name or a list of them. A path is left out, since it names no file in each folder."""
    value = lookup(settings, key.address)
    names = value if isinstance(value, list) else [value]
    return [name for name in names if isinstance(name, str) and name and "/" not in name]
