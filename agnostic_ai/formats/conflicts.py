"""Git's conflict markers, in the merge, diff3 and zdiff3 styles."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from agnostic_ai.formats.text import line_at

_HUNK = r"""(?smx)
    ^<{7,} (?:[ ][^\n]*)? \r?\n (?P<ours> .*? )
    (?: ^\|{7,} (?:[ ][^\n]*)? \r?\n .*? )?
    ^={7,} \r?\n (?P<theirs> (?:(?!^={7,}\r?$).)*? )
    ^>{7,} (?:[ ][^\n]*)? \r? (?:\n|\Z)
"""
OPENING = "<<<<<<<"


class Hunk(NamedTuple):
    start: int
    end: int
    line: int
    ours: str
    theirs: str


def find_hunks(text: str) -> list[Hunk]:
    if OPENING not in text:
        return []
    return [
        Hunk(found.start(), found.end(), line_at(text, found.start()), found["ours"], found["theirs"])
        for found in re.finditer(_HUNK, text)
    ]


def with_sides(text: str, sides: Mapping[Hunk, str]) -> str:
    """The text with each of these hunks replaced by the lines chosen for it."""
    for hunk in sorted(sides, reverse=True):
        text = text[: hunk.start] + sides[hunk] + text[hunk.end :]
    return text
