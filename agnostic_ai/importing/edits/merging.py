"""Merges versions of a Markdown text, so that what they share stands once and what differs is fenced."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from difflib import SequenceMatcher

from agnostic_ai.importing.edits.enclosures import sealed
from agnostic_ai.importing.edits.group_merging import GroupMerge
from agnostic_ai.importing.edits.outline import Section, outline, titles, without_title
from agnostic_ai.importing.edits.prose import Paragraph, joined, passages
from agnostic_ai.importing.edits.readers import Readers

_Stretch = tuple[bool, list[Paragraph], list[Paragraph]]


def with_version(body: str, text: str, owners: Collection[str], team: Collection[str]) -> str:
    """The body changed so that the owners read exactly `text`, and the others what they did."""
    readers, old = Readers(owners, team), passages(body)
    merged: list[Paragraph] = []
    for is_equal, before, after in _stretches(old, passages(text)):
        if is_equal:
            merged += map(readers.extended, before)
        else:
            merged += map(readers.withdrawn, before)
            merged += map(readers.reserved, after)
    return _written(body, old, merged)


def with_additions(body: str, text: str, owners: Collection[str], team: Collection[str], may_fence: bool) -> str:
    """The body plus, for everyone, what `text` adds. Only another wording of a passage is fenced.

    Each passage stays under its own heading, so one that the two texts have in different sections stands in both.
    """
    old = sealed(passages(body))
    top, other = outline(old), outline(sealed(passages(text)))
    if _are_titles_idle(top, other):
        top, other = without_title(top), without_title(other)
    _Additions(Readers(owners, team), may_fence).merge(top, other)
    return _written(body, old, list(top.whole()))


def _are_titles_idle(top: Section, other: Section) -> bool:
    """A text that has nothing in common with the body keeps its title, and follows the body as a whole."""
    if not titles(other):
        return True
    if _is_title_a_section(top, other) or _is_title_a_section(other, top):
        return False
    return not other.substance().isdisjoint(top.substance())


def _is_title_a_section(top: Section, other: Section) -> bool:
    """A first heading is no title if the other text has it further down."""
    sections = without_title(other).children
    return any(_have_same_heading(title, section) for title in titles(top) for section in sections)


def _stretches(old: list[Paragraph], new: list[Paragraph]) -> Iterator[_Stretch]:
    """The two texts side by side, in stretches that are either equal or have nothing in common."""
    matcher = SequenceMatcher(None, [p.key for p in old], [p.key for p in new], autojunk=False)
    for action, start, end, new_start, new_end in matcher.get_opcodes():
        yield action == "equal", old[start:end], new[new_start:new_end]


def _written(body: str, old: list[Paragraph], merged: list[Paragraph]) -> str:
    merged = [passage for passage in merged if passage.only != frozenset()]
    if merged == old:
        return body
    return joined(merged)


class _Additions:
    def __init__(self, readers: Readers, may_fence: bool) -> None:
        self.readers = readers
        self.may_fence = may_fence and bool(readers.others)

    def merge(self, section: Section, new: Section) -> None:
        # A passage with no heading above it loses nothing if it stands under one.
        known = section.passages if new.headings else list(section.whole())
        section.passages = GroupMerge(self.readers, self.may_fence, known).merged(section.passages, new.passages)
        pairs = self.pairs(section.children, new.children)
        position = self.first_position(section.children, pairs)
        for child in new.children:
            if child in pairs:
                self.merge_heading(pairs[child], child.headings[0])
                self.merge(pairs[child], child)
                position = self.position_after(pairs[child], section.children, pairs)
            else:
                child.headings[0] = child.headings[0]._replace(gap=max(child.headings[0].gap, 1))
                section.insert(position, child)
                position += 1

    def first_position(self, children: list[Section], pairs: dict[Section, Section]) -> int:
        """New sections follow those that only the body has."""
        return next((index for index, child in enumerate(children) if child in pairs.values()), len(children))

    def position_after(self, child: Section, children: list[Section], pairs: dict[Section, Section]) -> int:
        start = children.index(child) + 1
        return start + self.first_position(children[start:], pairs)

    def pairs(self, old: list[Section], new: list[Section]) -> dict[Section, Section]:
        """The body's section for each new one that has the same heading, or else mostly the same passages."""
        pairs: dict[Section, Section] = {}
        free = list(old)
        for is_pair in (_have_same_heading, self.are_reworded):
            for section in new:
                found = next((other for other in free if section not in pairs and is_pair(other, section)), None)
                if found:
                    pairs[section] = found
                    free.remove(found)
        return pairs

    def are_reworded(self, old: Section, new: Section) -> bool:
        if not self.may_fence:
            return False
        before, after = old.substance(), new.substance()
        return 2 * len(before & after) > max(len(before), len(after))

    def merge_heading(self, section: Section, heading: Paragraph) -> None:
        """The first wording stays shared, or a harness that is added later would find the passages under another."""
        headings, first = section.headings, section.headings[0]
        if heading.name == first.name:
            headings[0] = first._replace(only=_union(first, heading))
        elif heading.name in section.names:
            position = [known.name for known in headings].index(heading.name)
            headings[position] = self.readers.extended(headings[position])
        else:
            text = "#" * first.depth + heading.text.lstrip("#")
            headings.append(self.readers.reserved(Paragraph(text, 0)))


def _have_same_heading(old: Section, new: Section) -> bool:
    return not old.names.isdisjoint(new.names)


def _union(old: Paragraph, new: Paragraph) -> frozenset[str] | None:
    """The harnesses that either passage reaches."""
    if old.only is None or new.only is None:
        return None
    return old.only | new.only
