"""The sections of a Markdown text. A passage takes much of its meaning from the headings above it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from agnostic_ai.importing.edits.prose import Paragraph

DEEPEST = 6


@dataclass(eq=False)
class Section:
    headings: list[Paragraph]  # Fenced wordings may follow the first. The top has none.
    passages: list[Paragraph] = field(default_factory=list)
    children: list[Section] = field(default_factory=list)

    @property
    def depth(self) -> int:
        if not self.headings:
            return 0
        return self.headings[0].depth

    @property
    def names(self) -> set[str]:
        return {heading.name for heading in self.headings}

    def whole(self) -> Iterator[Paragraph]:
        yield from self.headings
        yield from self.passages
        for child in self.children:
            yield from child.whole()

    def substance(self) -> set[str]:
        return {passage.key for passage in self.whole() if passage.is_substance}

    def insert(self, position: int, child: Section) -> None:
        """Add the child at a level where it neither falls under the one before it nor takes in the one after it."""
        depth = max(child.depth, self.depth + 1, *(following.depth for following in self.children[position:]))
        if position:
            depth = min(depth, self.children[position - 1].depth)
        child.shift(depth - child.depth)
        self.children.insert(position, child)

    def shift(self, levels: int) -> None:
        marks = "#" * min(self.depth + levels, DEEPEST)
        self.headings = [heading._replace(text=marks + heading.text.lstrip("#")) for heading in self.headings]
        for child in self.children:
            child.shift(levels)


def outline(found: list[Paragraph]) -> Section:
    top = Section([])
    path = [top]
    for passage in found:
        if not passage.depth:
            path[-1].passages.append(passage)
        elif _is_other_wording(passage, path[-1]):
            path[-1].headings.append(passage)
        else:
            while path[-1].depth >= passage.depth:
                path.pop()
            section = Section([passage])
            path[-1].children.append(section)
            path.append(section)
    return top


def _is_other_wording(heading: Paragraph, section: Section) -> bool:
    return heading.only is not None and heading.depth == section.depth and not section.passages


def titles(top: Section) -> list[Section]:
    """The text's title, such as `# CLAUDE.md`. An earlier merge may have left several in a row."""
    found = []
    for section in takewhile(lambda child: child.depth == 1, top.children):
        found.append(section)
        if section.children or section is top.children[-1]:
            return found
        if section.passages:
            break
    return []


def without_title(top: Section) -> Section:
    """The outline in which the title is one of the opening passages, and its sections are at the top."""
    found = titles(top)
    if not found:
        return top
    opening = [passage for title in found for passage in (*title.headings, *title.passages)]
    return Section([], [*top.passages, *opening], [*found[-1].children, *top.children[len(found) :]])
