"""Reads a harness's settings file with the liberties that its target declares.

Loading every target is slow, so the declarations are consulted only for a file that takes such a liberty.
"""

from __future__ import annotations

import os
from pathlib import PurePosixPath
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import home_workspace
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest
from agnostic_ai.native.locations import resolve_locations


def parse_native(text: str, file: str) -> dict[str, Any]:
    return parse_with_syntax(text, file)[0]


def parse_with_syntax(text: str, file: str) -> tuple[dict[str, Any], bool]:
    """The file's data, and whether it had to be read as JSON5."""
    try:
        return parse_mapping(text, file), False
    except InputError:
        if PurePosixPath(file).name not in _json5_names():
            raise
    return parse_mapping(text, file, is_json5=True), True


def short_key(file: str, top_key: str) -> str | None:
    """The key that a lone string stands under, beneath this top-level key of a settings file."""
    stem = PurePosixPath(file).stem
    for target in registry.all_targets():
        settings = target.settings
        if settings is None or top_key not in settings.short_forms:
            continue
        if any(PurePosixPath(path).stem == stem for path in settings.at if path):
            return settings.short_forms[top_key]
    return None


def state_keys(file: str, address: list[Any]) -> tuple[str, ...]:
    """The keys that a harness itself adds to a server's entry at this address of a user file."""
    if not file.startswith("~") and not os.path.isabs(file):
        return ()
    for target in registry.all_targets():
        mcp = target.mcp
        if mcp is None or tuple(address[:-1]) != mcp.address:
            continue
        if mcp.state_keys and PurePosixPath(mcp.at.user or "").name == os.path.basename(file):
            return mcp.state_keys
    return ()


def _json5_names() -> set[str]:
    """The name that each JSON5 file is declared with, and the one that the user has moved it to."""
    targets = [target for target in registry.all_targets() if target.json5]
    home = Paths(Manifest("", {}), resolve_locations(home_workspace(), targets))
    names: set[str] = set()
    for target in targets:
        for at in target.json5:
            names.update(PurePosixPath(path).name for path in (*at, home.named_path(target, at)) if path)
    return names
