"""Takes a Markdown text apart into passages that can be compared, and puts them together again."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.native.generated_text import APPLIES_TO, APPLIES_WHEN

_ITEM = r"(?:[-*+]|\d+[.)])\s"
_HEADING = r"#{1,6}\s"
_COLONS = (":", "\N{FULLWIDTH COLON}")
_LABEL = r"(\*\*|__)(?:[^\s*]+ ){0,5}[^\s*]+(?<![.!。])\1[:\N{FULLWIDTH COLON}]?\s*"


class Paragraph(NamedTuple):
    """A paragraph, heading, list item or code block."""

    text: str
    gap: int  # This many blank lines come before the passage.
    only: frozenset[str] | None = None  # The passage's fence names these targets.

    @property
    def key(self) -> str:
        return _key(self.text)

    @property
    def name(self) -> str:
        """What tells a heading from another."""
        return self.key.casefold()

    @property
    def words(self) -> frozenset[str]:
        return _words(self.key)

    @property
    def is_substance(self) -> bool:
        return not self.depth and bool(self.words)

    @property
    def is_item(self) -> bool:
        return bool(re.match(_ITEM, self.text))

    @property
    def is_label(self) -> bool:
        """Whether it is a few bold words that serve as a heading."""
        return bool(re.fullmatch(_LABEL, self.text))

    @property
    def is_code(self) -> bool:
        return self.text.lstrip().startswith(("```", "~~~"))

    @property
    def ends_with_colon(self) -> bool:
        return self.text.rstrip("*_ \t").endswith(_COLONS)

    @property
    def depth(self) -> int:
        """The level of a heading, and 0 for any other passage."""
        if not re.match(_HEADING, self.text):
            return 0
        return len(self.text) - len(self.text.lstrip("#"))

    def reaches(self, targets: Collection[str]) -> bool:
        return self.only is None or not self.only.isdisjoint(targets)


@cache
def _key(text: str) -> str:
    """Heading levels do not count, since sync shifts them; nor does the wrapping of prose."""
    if "```" in text or "~~~" in text:
        return text
    return " ".join(re.sub(rf"^{_HEADING}", "# ", text).split())


@cache
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text))


def passages(body: str) -> list[Paragraph]:
    lines = body.split("\n")
    found: list[Paragraph] = []
    gap, only, is_open, fence_gap = 0, None, False, 0
    markers = fences.markers(lines)
    for index, is_prose in enumerate(outside_code(lines)):
        line, marker = lines[index], markers.get(index)
        if marker and marker.targets is not None:
            only, is_open = frozenset(marker.targets), False
            if not gap and found and found[-1].only and found[-1].only.isdisjoint(only):
                gap = fence_gap  # Alternatives share the blank line before the first.
            fence_gap = gap
        elif marker:
            only, is_open = None, False
        elif is_prose and not line.strip():
            gap, is_open = gap + 1, False
        elif is_open and not (is_prose and re.match(f"{_ITEM}|{_HEADING}", line)):
            found[-1] = found[-1]._replace(text=f"{found[-1].text}\n{line}")
        else:
            found.append(Paragraph(line, gap if found else 1, only))
            gap, is_open = 0, not (is_prose and re.match(_HEADING, line))
    return found


def joined(found: Iterable[Paragraph]) -> str:
    lines: list[str] = []
    only, fence_gap = None, 0
    for passage in found:
        gap = passage.gap
        if passage.only != only and only is not None:
            lines.append(fences.END)
            if passage.only and passage.only.isdisjoint(only) and gap == fence_gap:
                gap = 0
        lines += [""] * gap
        if passage.only != only and passage.only is not None:
            lines.append(fences.opening(sorted(passage.only)))
            fence_gap = passage.gap
        lines.append(passage.text)
        only = passage.only
    if only:
        lines.append(fences.END)
    return "\n".join(lines).strip("\n")


def substance(body: str) -> set[str]:
    return {passage.key for passage in passages(body) if passage.is_substance}


def reads_same(body: str, text: str, targets: Collection[str]) -> bool:
    return [p.key for p in passages(body) if p.reaches(targets)] == [p.key for p in passages(text)]


def without_copies(text: str, bodies: Iterable[str]) -> str:
    """The text without each of the bodies that it holds whole, and without the headings that only led to one."""
    found = passages(text)
    gone = {index for body in bodies for index in _positions_of(body, found)}
    if not gone:
        return text
    for index in reversed(range(len(found) - 1)):
        if index + 1 in gone and _only_leads_to_copy(found, index, gone):
            gone.add(index)
    return joined(passage for index, passage in enumerate(found) if index not in gone)


def _positions_of(body: str, found: list[Paragraph]) -> Iterator[int]:
    """The positions of the passages that make up a whole copy of the body."""
    if not substance(body):
        return
    keys, wanted = [passage.key for passage in found], [passage.key for passage in passages(body)]
    for start, key in enumerate(keys):
        if key == wanted[0] and keys[start : start + len(wanted)] == wanted:
            yield from range(start, start + len(wanted))


def _only_leads_to_copy(found: list[Paragraph], index: int, gone: set[int]) -> bool:
    """Whether the passage is a stated condition, or a heading with nothing left under it."""
    if found[index].key.startswith((APPLIES_TO, APPLIES_WHEN)):
        return True
    depth = found[index].depth
    kept = next((found[later] for later in range(index + 1, len(found)) if later not in gone), None)
    return depth > 0 and (kept is None or 0 < kept.depth <= depth)
