"""Gives `::target` and `::end` their own lines again, after a formatter has taken them for part of the text."""

from __future__ import annotations

import re

from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.registry import shipped_names

# A formatter indents a marker that follows a list, quotes one that follows a quotation, and gives one a table's row.
_LONE_MARKER = re.compile(r"[\s>|]*(::end|::targets?(?:[ ,]+[\w-]+)+)[\s|]*")


def with_mended_fences(text: str) -> str:
    if "::end" not in text or "::target" not in text:
        return text
    names = "|".join(map(re.escape, shipped_names()))
    marker = re.compile(rf"(`+).*?\1|(?<!\S)(?P<marker>::end|::targets?(?:[ ,]+(?:{names})(?![^\s,]))+)(?!\S)")
    lines = text.split("\n")
    mended: list[str] = []
    is_open = False
    for line, is_prose in zip(lines, outside_code(lines), strict=True):
        if not is_prose or "::" not in line:
            mended.append(line)
            continue
        pieces = _pieces(line, marker)
        if not is_open and not any(piece.startswith("::target") for piece in pieces):
            pieces = [line]
        for piece in pieces:
            if piece.startswith(("::target", "::end")):
                is_open = piece.startswith("::target")
        mended += pieces
    return "\n".join(mended)


def _pieces(line: str, marker: re.Pattern[str]) -> list[str]:
    """The line, cut before and after each marker outside inline code."""
    lone = _LONE_MARKER.fullmatch(line)
    if lone and not _runs_into_text(lone[1]):
        return [lone[1]]
    pieces, position = [], 0
    for found in marker.finditer(line):
        if found["marker"]:
            pieces += [line[position : found.start()].rstrip(), found["marker"]]
            position = found.end() + 1
    pieces.append(line[position:])
    return [piece for piece in pieces if piece.strip()]


def _runs_into_text(marker: str) -> bool:
    """A few unknown words are misspelt or foreign targets. More of them are the start of a paragraph."""
    unknown = [word for word in re.findall(r"[\w-]+", marker)[1:] if word.lower() not in shipped_names()]
    return len(unknown) > 3
