"""Splits free Markdown into the statements that it holds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

_BULLET = re.compile(r"(?:[-*+]|\d+[.)]) +")


class Statement(NamedTuple):
    text: str
    line: int
    headings: tuple[str, ...] = ()  # outermost first
    comment: str = ""  # an HTML comment on the line before it


def split_items(text: str, first_line: int = 1) -> Iterator[Statement]:
    """Each paragraph, and each list item with what is indented under it. Code stays with the text before it."""
    headings: dict[int, str] = {}
    lines: list[str] = []
    start, comment, fence, after_blank = Statement("", 0), "", "", False
    for number, line in enumerate(text.split("\n"), first_line):
        mark = re.match(r"\s*(`{3,}|~{3,})", line)
        heading = re.match(r"(#{1,6}) +(.*)", line)
        is_comment = line.startswith("<!--") and line.rstrip().endswith("-->")
        is_break = heading or is_comment or re.fullmatch(r"[-*_=]{3,}\s*", line)
        goes_on = not line.strip() or line[0] in " \t" or mark or not (after_blank or is_break or _BULLET.match(line))
        if fence or (lines and goes_on):
            lines.append(line)
        else:
            yield from _finished(start, lines)
            lines = []
            if heading:
                headings = {level: title for level, title in headings.items() if level < len(heading[1])}
                headings[len(heading[1])] = heading[2].strip()
            elif is_comment:
                comment = line
            elif line.strip() and not is_break:
                lines, start, comment = [line], Statement("", number, tuple(headings.values()), comment), ""
        if mark and (not fence or mark[1].startswith(fence)):
            fence = "" if fence else mark[1]
        after_blank = not line.strip()
    yield from _finished(start, lines)


def _finished(start: Statement, lines: list[str]) -> Iterator[Statement]:
    if lines:
        first = lines[0].strip()
        bullet = _BULLET.match(first + " ")
        if text := (first[bullet.end() if bullet else 0 :] + "\n" + dedent("\n".join(lines[1:]))).strip():
            yield start._replace(text=text)
