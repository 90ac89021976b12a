"""JSON, TOML and YAML files behind one door."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from agnostic_ai.base.errors import InputError, Problem, bad_input
from agnostic_ai.formats.address import canonical
from agnostic_ai.formats.conflicts import find_hunks

_STRING = r"\"(?:[^\"\\\n]|\\.)*\"|(?<!\w)'[^'\n]*'"
_TOML, _YAML = (".toml",), (".yaml", ".yml")


class _Format(NamedTuple):
    parse: Callable[[str, str], Any]
    rewrite: Callable[[str, dict[str, Any], str], str]


def _format(file: str, is_json5: bool) -> _Format:
    """Each format's library is slow to import, so only the one that is needed loads."""
    if is_json5 or not file.endswith(_TOML + _YAML):
        from agnostic_ai.formats import jsonc

        is_json5 = is_json5 or file.endswith(".json5")
        return _Format(partial(jsonc.parse, is_json5=is_json5), partial(jsonc.rewrite, is_json5=is_json5))
    if file.endswith(_TOML):
        from agnostic_ai.formats import toml

        return _Format(toml.parse, toml.rewrite)
    from agnostic_ai.formats.yaml import editor

    return _Format(editor.parse, editor.rewrite)


def parse(text: str, file: str, is_json5: bool = False) -> Any:
    """The file's name gives its format, unless the caller knows that it is JSON5."""
    if not text.strip():
        return {}
    try:
        return _format(file, is_json5).parse(text, file)
    except InputError:
        hunks = find_hunks(text)
        if not hunks:
            raise
    raise InputError(*(Problem("a merge conflict", "resolve it by hand", file, hunk.line) for hunk in hunks))


def comments_in(text: str, file: str) -> list[str]:
    comment = "#.*"
    if not file.endswith(_TOML + _YAML):
        comment = r"(?s:/\*.*?\*/)|//.*"
    return [found.strip() for found in re.findall(rf"{_STRING}|({comment})", text) if found]


def parse_mapping(text: str, file: str, is_json5: bool = False) -> dict[str, Any]:
    """The data in a settings file."""
    data = parse(text, file, is_json5)
    if not isinstance(data, dict):
        if isinstance(data, list):
            found = "a list"
        else:
            found = "a single value"
        raise bad_input(f"the top level is {found}, not an object with keys", "repair the file", file, 1)
    return data


def rewrite(text: str, new: dict[str, Any], file: str, is_json5: bool = False) -> str:
    """The text changed to hold `new`. An edit of the user's text is read back before it is trusted."""
    if not text:
        return _format(file, is_json5).rewrite(text, new, file)
    try:
        result = _format(file, is_json5).rewrite(text, new, file)
        is_sound = canonical(parse_mapping(result, file, is_json5)) == canonical(new)
    except Exception:  # Each editing library has its own errors for layouts that it cannot keep.
        is_sound = False
    if not is_sound:
        raise bad_input(
            "its layout cannot be edited safely", "write it in plain form, or list it in sync.unmanaged", file
        )
    return result
