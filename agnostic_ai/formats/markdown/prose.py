"""Tells a Markdown text's prose from its code blocks."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

_FENCE = r"(`{3,}(?=[^`]*$)|~{3,})(.*)"
_LIST_MARK = r"(?:[-*+]|\d{1,9}[.)])(?: {1,4}(?! )| |$)"
_CODE_INDENT = 4


def outside_code(lines: Sequence[str]) -> list[bool]:
    """For each line, whether it lies outside every fenced code block."""
    flags = []
    fence = ""
    for line in lines:
        found = None
        if "```" in line or "~~~" in line:
            found = re.match(r" {0,3}(`{3,}|~{3,})(.*)", line)
        flags.append(not fence and not found)
        if found and not fence:
            fence = found[1]
        elif found and _closes(found, fence):
            fence = ""
    return flags


def example_lines(lines: Sequence[str]) -> set[int]:
    """The indexes of the lines that are shown as code: fenced or indented, also within a list or a quotation.

    A fence that is never closed is a slip and makes no example, so that it cannot hide the rest of a file.
    """
    examples: set[int] = set()
    item_columns: list[int] = []  # These are the columns at which the text of each open list item starts.
    is_in_paragraph = False
    for index, line in enumerate(lines):
        if index in examples:
            continue
        column, text = _column_and_text(line)
        if not text:
            is_in_paragraph = False
            continue
        margin = max((start for start in item_columns if start <= column), default=0)
        if column >= margin + _CODE_INDENT and not is_in_paragraph:
            examples.add(index)
            continue
        mark = re.match(_LIST_MARK, text)
        if mark or not is_in_paragraph:
            item_columns = [start for start in item_columns if start <= column]
        if mark:
            column += mark.end()
            text = text[mark.end() :]
            item_columns.append(column)
        is_in_paragraph = not re.match(r"#{1,6}(?: |$)|<!--.*-->$", text)
        if (fence := re.match(_FENCE, text)) and (end := _closing_line(lines, index, fence[1], column)):
            examples.update(range(index, end + 1))
            is_in_paragraph = False
    return examples


def sub_outside_examples(pattern: str, change: Callable[[re.Match[str]], str], text: str) -> str:
    """`re.sub` for the matches that do not start in a code block."""
    if not re.search(pattern, text):
        return text
    examples = example_lines(text.split("\n"))

    def replacement(found: re.Match[str]) -> str:
        if text.count("\n", 0, found.start()) in examples:
            return found[0]
        return change(found)

    return re.sub(pattern, replacement, text)


def _column_and_text(line: str) -> tuple[int, str]:
    """The line's indentation and its text, both without the marks of a quotation."""
    if ">" in line:
        line = re.sub(r"^(?: {0,3}> ?)+", "", line)
    line = line.expandtabs(_CODE_INDENT).rstrip()
    text = line.lstrip(" ")
    return len(line) - len(text), text


def _closing_line(lines: Sequence[str], opening: int, fence: str, fence_column: int) -> int | None:
    for index in range(opening + 1, len(lines)):
        if fence not in lines[index]:
            continue
        column, text = _column_and_text(lines[index])
        found = re.match(_FENCE, text)
        if found and _closes(found, fence) and column < fence_column + _CODE_INDENT:
            return index
    return None


def _closes(found: re.Match[str], fence: str) -> bool:
    return found[1].startswith(fence) and not found[2].strip()
