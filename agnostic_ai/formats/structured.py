"""JSON, TOML and YAML files behind one door."""

from __future__ import annotations

import re
from importlib import import_module
from typing import Any

from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.formats.address import canonical
from agnostic_ai.formats.conflicts import find_hunks

_MODULES = {"toml": "toml", "yaml": "yaml.editor", "yml": "yaml.editor"}
_STRING = r"\"(?:[^\"\\\n]|\\.)*\"|'[^'\n]*'"


def _format(file: str) -> Any:
    return import_module(f"agnostic_ai.formats.{_MODULES.get(file.rpartition('.')[2], 'jsonc')}")


def parse(text: str, file: str) -> Any:
    """The file's name gives its format."""
    if not text.strip():
        return {}
    try:
        return _format(file).parse(text, file)
    except InputError:
        hunks = find_hunks(text)
        if not hunks:
            raise
    raise InputError(*(Problem("a merge conflict", "resolve it by hand", file, hunk.line) for hunk in hunks))


def comments_in(text: str, file: str) -> list[str]:
    comment = "#.*"
    if file.rpartition(".")[2] not in _MODULES:
        comment = r"(?s:/\*.*?\*/)|//.*"
    return [found.strip() for found in re.findall(rf"{_STRING}|({comment})", text) if found]


def parse_mapping(text: str, file: str) -> dict[str, Any]:
    """The data in a settings file."""
    data = parse(text, file)
    if not isinstance(data, dict):
        found = "a list" if isinstance(data, list) else "a single value"
        raise bad_input(f"the top level is {found}, not an object with keys", "repair the file", file, 1)
    return data


def rewrite(text: str, new: dict[str, Any], file: str) -> str:
    """The text changed to hold `new`. An edit of the user's text is read back before it is trusted."""
    if not text:
        return str(_format(file).rewrite(text, new, file))
    try:
        result: str = _format(file).rewrite(text, new, file)
        is_sound = canonical(parse_mapping(result, file)) == canonical(new)
    except Exception:  # each editing library has its own errors for layouts that it cannot keep
        is_sound = False
    if not is_sound:
        raise bad_input(
            "its layout cannot be edited safely", "write it in plain form, or list it in sync.unmanaged", file
        )
    return result
