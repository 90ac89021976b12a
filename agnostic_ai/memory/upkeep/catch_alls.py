"""Finds the section, page, folder or category into which everything has been put."""

from __future__ import annotations

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from agnostic_ai.base.errors import Problem
from agnostic_ai.memory.items import split_items
from agnostic_ai.memory.vault.pages import Wiki
from agnostic_ai.memory.vault.upkeep import filed_pages

CODE = "catch-all"
LEAST_IF_VAGUE, LEAST = 10, 30  # A part with fewer items than this is never reported.
_VAGUE = (
    r"(?i)(?:misc\w*|general|others?|various|random|stuff|notes|uncategori[sz]ed|unsorted|unfiled|etc|everything.else)"
    r"(?:[ _-](?:notes|stuff|things|facts|topics|items))?"
)


def outgrown(sizes: Mapping[str, int], *, needs_vague_name: bool = False) -> str | None:
    """The largest part, if its name is vague and it is twice the next, or if it is twice all the others together."""
    ranked = Counter(sizes).most_common()
    if len(ranked) < 2:
        return None
    (name, size), (_, next_size) = ranked[:2]
    title = posixpath.basename(name).removesuffix(".md")
    if re.fullmatch(_VAGUE, title) and size >= max(LEAST_IF_VAGUE, 2 * next_size):
        return name
    if not needs_vague_name and len(ranked) > 2 and size >= max(LEAST, 2 * (sum(sizes.values()) - size)):
        return name
    return None


def share(name: str, sizes: Mapping[str, int], noun: str) -> str:
    return f"has outgrown the rest, with {sizes[name]} of {sum(sizes.values())} {noun}"


def section_problems(text: str, file: str, first_line: int = 1) -> Iterator[Problem]:
    """Sections are compared with those beside them under one heading. An item is a paragraph or a list's entry."""
    families: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    starts: dict[tuple[str, ...], int] = {}
    unsorted: Counter[tuple[str, ...]] = Counter()  # These are a section's items that stand under no subheading.
    for item in split_items(text, first_line):
        unsorted[item.headings] += 1
        for depth, heading in enumerate(item.headings):
            families[item.headings[:depth]][heading] += 1
            starts.setdefault(item.headings[: depth + 1], item.line)
    for parents, sizes in families.items():
        name = outgrown(sizes)
        if name and 2 * unsorted[(*parents, name)] > sizes[name]:
            message = f"the section `{name}` {share(name, sizes, 'items')}"
            yield Problem(message, "sort them under headings that name their topics", file, starts[(*parents, name)])


def vault_problems(wiki: Wiki) -> Iterator[Problem]:
    label = wiki.vault.label
    pages = filed_pages(wiki)
    sizes = {page.name: len(list(split_items(page.body))) for page in pages}
    if (name := outgrown(sizes)) and not wiki.pages[name].allows(CODE):
        yield Problem(f"this page {share(name, sizes, 'items')}", "give each topic its own page", label(name), 1)
    folders = Counter(posixpath.dirname(page.name) for page in pages)
    if name := outgrown(folders, needs_vague_name=True):
        yield Problem(f"this folder {share(name, folders, 'pages')}", "file them by topic", label(name))
    for page in pages:
        if not page.allows(CODE):
            yield from section_problems(page.body, label(page.name), page.body_line)
