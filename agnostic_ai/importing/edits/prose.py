"""Merges versions of a Markdown text, so that what they share stands once and what differs is fenced."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from agnostic_ai.formats.markdown import fences
from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.native.generated_text import APPLIES_TO, APPLIES_WHEN

RIVAL_LIKENESS = 0.75  # Two passages that are more alike are taken for two wordings of one point.
_ITEM = r"(?:[-*+]|\d+[.)])\s"
_HEADING = r"#{1,6}\s"


class Paragraph(NamedTuple):
    """A paragraph, heading, list item or code block."""

    text: str
    gap: int  # This many blank lines come before the passage.
    only: frozenset[str] | None = None  # The passage's fence names these targets.

    @property
    def key(self) -> str:
        return _key(self.text)

    @property
    def is_substance(self) -> bool:
        return not self.key.startswith("# ") and bool(_words(self.key))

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
    depth = _depth(found[index])
    kept = next((found[later] for later in range(index + 1, len(found)) if later not in gone), None)
    return depth > 0 and (kept is None or 0 < _depth(kept) <= depth)


def _depth(passage: Paragraph) -> int:
    if not re.match(_HEADING, passage.text):
        return 0
    return len(passage.text) - len(passage.text.lstrip("#"))


def with_version(body: str, text: str, owners: Collection[str], team: Collection[str]) -> str:
    """The body changed so that the owners read exactly `text`, and the others what they did."""
    return _Merge(body, text, owners, team, is_exact=True, may_fence=True).result


def with_additions(body: str, text: str, owners: Collection[str], team: Collection[str], may_fence: bool) -> str:
    """The body plus, for everyone, what `text` adds. Only another wording of a passage is fenced."""
    return _Merge(body, text, owners, team, is_exact=False, may_fence=may_fence).result


class _Merge:
    def __init__(
        self, body: str, text: str, owners: Collection[str], team: Collection[str], is_exact: bool, may_fence: bool
    ) -> None:
        self.owners, self.is_exact, self.may_fence = frozenset(owners), is_exact, may_fence
        self.others = frozenset(team) - self.owners
        old, new = passages(body), passages(text)
        self.present = {passage.key for passage in old if passage.reaches(owners) and passage.is_substance}
        self.offered = {passage.key for passage in new}
        merged: list[Paragraph] = []
        matcher = SequenceMatcher(None, [p.key for p in old], [p.key for p in new], autojunk=False)
        for action, start, end, new_start, new_end in matcher.get_opcodes():
            if action == "equal":
                merged += map(self._extended, old[start:end])
            else:
                merged += self._both(old[start:end], new[new_start:new_end])
        merged = [passage for passage in merged if passage.only != frozenset()]
        self.result = body if merged == old else joined(merged)

    def _extended(self, passage: Paragraph) -> Paragraph:
        """The passage, which now reaches the owners too."""
        if passage.only is None:
            return passage
        return passage._replace(only=passage.only | self.owners)

    def _withdrawn(self, passage: Paragraph) -> Paragraph:
        """The passage, which no longer reaches the owners."""
        if passage.only is None:
            return passage._replace(only=self.others)
        return passage._replace(only=passage.only - self.owners)

    def _both(self, old: list[Paragraph], new: list[Paragraph]) -> list[Paragraph]:
        if self.is_exact:
            return [*map(self._withdrawn, old), *(passage._replace(only=self.owners) for passage in new)]
        added: list[Paragraph] = []
        for passage in new:
            if passage.key in self.present:
                continue
            rival = next((index for index, other in enumerate(old) if self._are_rivals(other, passage)), None)
            if rival is None:
                added.append(passage)
            else:
                mine = passage._replace(only=self.owners, gap=old[rival].gap)
                old[rival : rival + 1] = [self._withdrawn(old[rival]), mine]
        if added and old and not (re.match(_ITEM, added[0].text) and re.match(_ITEM, old[-1].text)):
            added[0] = added[0]._replace(gap=1)
        return old + added

    def _are_rivals(self, old: Paragraph, new: Paragraph) -> bool:
        if not self.may_fence or not self.others or old.key in self.offered or not old.reaches(self.owners):
            return False
        if not old.is_substance or not new.is_substance:
            return False
        mine, theirs = _words(old.key), _words(new.key)
        if 2 * len(mine & theirs) < min(len(mine), len(theirs)):  # This cheap test rules out nearly every pair.
            return False
        # Letters tell short lines apart best; on long passages they would take seconds.
        if len(old.key) + len(new.key) > 400:
            old_units, new_units = old.key.split(), new.key.split()
        else:
            old_units, new_units = list(old.key), list(new.key)
        matcher = SequenceMatcher(None, old_units, new_units, autojunk=False)
        return matcher.quick_ratio() >= RIVAL_LIKENESS and matcher.ratio() >= RIVAL_LIKENESS
