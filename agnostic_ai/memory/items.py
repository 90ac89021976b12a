"""Splits free Markdown into the statements that it holds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from agnostic_ai.memory.facts.store import HOOK_LENGTH, summary_of
from agnostic_ai.memory.wording import one_line

# Such a heading names the whole file, or a day or a time.
_TITLE = r"(?i)\bmemor(?:y|ies)\W*$|^(?:memory|user)\.md\b|^\W*(?:\d{4}-\d\d-\d\d|\d\d?:\d\d)\W*$"
_BULLET = re.compile(r"(?:[-*+]|\d+[.)]) +")
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_RULE = re.compile(r"[-*_=]{3,}\s*")
_FENCE = re.compile(r"\s*(`{3,}|~{3,})")


class Statement(NamedTuple):
    text: str
    line: int
    headings: tuple[str, ...] = ()  # The outermost heading comes first.
    comment: str = ""  # This is the HTML comment on the line before the statement.


def split_items(text: str, first_line: int = 1) -> Iterator[Statement]:
    """Each paragraph, and each list item with what is indented under it. Code stays with the text before it."""
    headings: dict[int, str] = {}
    comment = ""
    for number, lines in _groups(text, first_line):
        if heading := _HEADING.match(lines[0]):
            depth = len(heading[1])
            headings = {level: title for level, title in headings.items() if level < depth}
            headings[depth] = heading[2].strip()
        elif _is_comment(lines[0]):
            comment = lines[0]
        elif not _RULE.fullmatch(lines[0]):
            if content := _content(lines):
                yield Statement(content, number, tuple(headings.values()), comment)
            comment = ""


def with_heading(item: Statement) -> str:
    """A list item under a heading such as "Never do" means nothing without it. The text is empty if none is needed."""
    if not item.headings or re.search(_TITLE, item.headings[-1]):
        return ""
    return one_line(f"{item.headings[-1].rstrip(':')}: {summary_of(item.text)}", HOOK_LENGTH)


def _groups(text: str, first_line: int) -> list[tuple[int, list[str]]]:
    """The lines of each statement, with its line number. A heading, a comment and a rule each stand alone."""
    groups: list[tuple[int, list[str]]] = []
    fence = ""
    is_open = is_after_blank = False
    for number, line in enumerate(text.split("\n"), first_line):
        if fence or (is_open and _goes_on(line, is_after_blank)):
            groups[-1][1].append(line)
        elif line.strip():
            groups.append((number, [line]))
            is_open = not _is_break(line)
        mark = _FENCE.match(line)
        if mark and not fence:
            fence = mark[1]
        elif mark and mark[1].startswith(fence):
            fence = ""
        is_after_blank = not line.strip()
    return groups


def _goes_on(line: str, is_after_blank: bool) -> bool:
    if not line.strip() or line[0] in " \t" or _FENCE.match(line):
        return True
    return not (is_after_blank or _is_break(line) or _BULLET.match(line))


def _is_break(line: str) -> bool:
    return bool(_HEADING.match(line) or _is_comment(line) or _RULE.fullmatch(line))


def _is_comment(line: str) -> bool:
    return line.startswith("<!--") and line.rstrip().endswith("-->")


def _content(lines: list[str]) -> str:
    first = lines[0].strip()
    if bullet := _BULLET.match(first + " "):
        first = first[bullet.end() :]
    return (first + "\n" + dedent("\n".join(lines[1:]))).strip()
