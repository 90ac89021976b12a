"""Expansions that change a value, such as `${file%.txt}`. Scripts often make one path from another with them."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

MAX_LENGTH = 1000  # A longer value is no path, and would be slow to trim.
_TRIM = r"(##?|%%?)([^$`'\"\\\[]*)\}"
_REPLACEMENT = r"(//?)(?![#%])([^$`'\"\\\[*?/]+)(?:/([^$`'\"\\&~]*))?\}"


def trimmed(value: str, operator: str) -> str | None:
    """`operator` is all that follows the variable's name. None unless it is plain, and the value is known."""
    if len(value) > MAX_LENGTH or not _is_literal(value):
        return None
    if found := re.fullmatch(_TRIM, operator):
        return _without_end(value, *found.groups())
    if found := re.fullmatch(_REPLACEMENT, operator):
        sign, old, new = found.groups("")
        if sign == "//":
            return value.replace(old, new)
        return value.replace(old, new, 1)
    return {",,}": value.lower(), "^^}": value.upper()}.get(operator)


def base_name(arguments: list[str]) -> str | None:
    """What `basename PATH [SUFFIX]` prints. None if it has flags, or if the path is not known."""
    if len(arguments) not in (1, 2) or arguments[0].startswith("-") or not all(map(_is_literal, arguments)):
        return None
    name = PurePosixPath(arguments[0]).name
    return name.removesuffix("".join(arguments[1:])) or name or None


def _is_literal(value: str) -> bool:
    """Whether the value has no wildcard, and none of the characters that stand for what only a run would give."""
    return value.isprintable() and not any(sign in value for sign in "*?[")


def _without_end(value: str, sign: str, pattern: str) -> str:
    """`#` drops the shortest start that matches, and `%` the shortest end. Doubled, each drops the longest."""
    lengths = list(range(len(value) + 1))
    if len(sign) == 2:
        lengths.reverse()
    for length in lengths:
        if sign.startswith("#"):
            dropped, kept = value[:length], value[length:]
        else:
            kept, dropped = value[: len(value) - length], value[len(value) - length :]
        if fnmatchcase(dropped, pattern):
            return kept
    return value
