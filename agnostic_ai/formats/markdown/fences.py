"""The `::target` ... `::end` syntax, which keeps a passage to some harnesses. Source, render and import all ask here.

A marker in a code block or a code span is an example. So is one with a backslash before it, which outputs drop.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from agnostic_ai.formats.markdown.prose import example_lines, sub_outside_examples

END = "::end"
_OPENING = r"::targets?[ \t]+(\S.*)"
_CODE_SPAN = r"(`+).*?\1"
_MARKER_WORD = rf"{_CODE_SPAN}|(?<![^\s>|])(?P<word>\\*::(?:targets?|end))(?![^\s|])"
# A formatter indents a marker that follows a list, quotes one that follows a quotation, and gives one a table's row.
_LONE_MARKER = r"[\s>|]*(::end|::targets?(?:[ ,]+[\w-]+)+)[\s|]*"
_MOST_UNKNOWN_NAMES = 3


class Marker(NamedTuple):
    targets: tuple[str, ...] | None  # The names are as they were typed. `::end` has None.


def markers(lines: Sequence[str]) -> dict[int, Marker]:
    """By index, the lines that open or close a fence. An `::end` with no open fence is text."""
    if not any(line.startswith("::target") for line in lines):
        return {}
    examples = example_lines(lines)
    found: dict[int, Marker] = {}
    is_open = False
    for index, line in enumerate(lines):
        if not line.startswith("::") or index in examples:
            continue
        if start := re.match(_OPENING, line):
            found[index] = Marker(tuple(start[1].replace(",", " ").split()))
            is_open = True
        elif is_open and line.rstrip() == END:
            found[index] = Marker(None)
            is_open = False
    return found


def opening(targets: Iterable[str]) -> str:
    names = list(targets)
    if len(names) == 1:
        return f"::target {names[0]}"
    return f"::targets {' '.join(names)}"


def lines_for(lines: Sequence[str], readers: Collection[str] | None) -> list[int]:
    """The indexes of the lines that reach any of the readers. With None, they are all lines but the markers."""
    found = markers(lines)
    shown = []
    is_shown = True
    for index in range(len(lines)):
        if index in found:
            targets = found[index].targets
            is_shown = targets is None or readers is None or any(name in readers for name in targets)
        elif is_shown:
            shown.append(index)
    return shown


def alternatives(lines: Sequence[str]) -> list[set[str]]:
    """The targets of each row of fences that are wordings of one passage: they touch, and share most of their words."""
    found = markers(lines)
    rows: list[list[tuple[str, ...]]] = []
    words_before: set[str] = set()
    for start, end in pairwise([*found, len(lines)]):
        targets = found[start].targets
        if targets is None:
            continue
        words = set(re.findall(r"\w+", " ".join(lines[start + 1 : end])))
        is_alike = 2 * len(words & words_before) > min(len(words), len(words_before))
        if start - 1 not in found or not is_alike:
            rows.append([])
        rows[-1].append(targets)
        words_before = words
    return [set().union(*row) for row in rows if len(row) > 1]


def escaped(text: str) -> str:
    """A harness's text as the source must hold it, so that none of it is taken for a marker."""
    if "::target" not in text and END not in text:
        return text
    return sub_outside_examples(_MARKER_WORD, _with_backslash, text)


def unescaped(text: str) -> str:
    """The inverse of `escaped`."""
    if "\\::" not in text:
        return text
    return sub_outside_examples(_MARKER_WORD, lambda found: found[0].removeprefix("\\"), text)


def _with_backslash(found: re.Match[str]) -> str:
    if found["word"]:
        return f"\\{found[0]}"
    return found[0]


def mended(text: str, known_names: Collection[str]) -> str:
    """Give the markers their own lines again, after a formatter has taken them for part of the text."""
    if END not in text or "::target" not in text:
        return text
    lines = text.split("\n")
    examples = example_lines(lines)
    result: list[str] = []
    is_open = False
    for index, line in enumerate(lines):
        if index in examples or "::" not in line:
            result.append(line)
            continue
        pieces = _pieces(line, known_names)
        if not is_open and not any(piece.startswith("::target") for piece in pieces):
            pieces = [line]
        for piece in pieces:
            if piece.startswith(("::target", END)):
                is_open = piece.startswith("::target")
        result += pieces
    return "\n".join(result)


def _pieces(line: str, known_names: Collection[str]) -> list[str]:
    """The line, cut before and after each marker outside inline code."""
    lone = re.fullmatch(_LONE_MARKER, line)
    if lone and not _runs_into_text(lone[1], known_names):
        return [lone[1]]
    names = "|".join(map(re.escape, known_names))
    marker = rf"{_CODE_SPAN}|(?<!\S)(?P<marker>::end|::targets?(?:[ ,]+(?:{names})(?![^\s,]))+)(?!\S)"
    pieces = []
    position = 0
    for found in re.finditer(marker, line):
        if found["marker"]:
            pieces += [line[position : found.start()].rstrip(), found["marker"]]
            position = found.end() + 1
    pieces.append(line[position:])
    return [piece for piece in pieces if piece.strip()]


def _runs_into_text(marker: str, known_names: Collection[str]) -> bool:
    """A few unknown words are misspelt or foreign targets. More of them are the start of a paragraph."""
    unknown = [word for word in re.findall(r"[\w-]+", marker)[1:] if word.lower() not in known_names]
    return len(unknown) > _MOST_UNKNOWN_NAMES
