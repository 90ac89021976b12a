"""Finds pages that say nearly the same, and pages that say the opposite."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agnostic_ai.base.errors import Problem
from agnostic_ai.memory.claims import claim_of, plainly
from agnostic_ai.memory.items import split_items
from agnostic_ai.memory.similar import close_pairs, words
from agnostic_ai.memory.vault.pages import Page, Wiki
from agnostic_ai.memory.vault.upkeep import filed_pages
from agnostic_ai.memory.wording import one_line

SIMILAR, OPPOSITE = "similar-pages", "opposite-pages"
_LEAST_IN_PAGE, _LEAST_IN_SENTENCE = 5, 3  # A text with fewer telling words is like too many others.
_NOT_CLAIMED = r"(?i)\b(?:alternatives|non-?goals|out of scope|rejected|options considered|considered options)\b"


class _Sentence(NamedTuple):
    page: Page
    line: int
    text: str


def likeness_findings(wiki: Wiki) -> Iterator[tuple[str, Problem]]:
    """A page that another has superseded is history, and may differ from it."""
    label = wiki.vault.label
    replaced = {old for old, _ in wiki.supersessions()}
    pages = [page for page in filed_pages(wiki) if page.name not in replaced and not page.is_retired]
    opposed = set()
    for first, second in _opposite_sentences([page for page in pages if not page.allows(OPPOSITE)]):
        opposed.add((first.page.name, second.page.name))
        other = f'{label(first.page.name)}:{first.line} says "{one_line(first.text, 160)}"'
        message = f'says "{one_line(second.text, 160)}", and {other}'
        remedy = "correct one, or give the newer page a `supersedes` field that names the older"
        yield OPPOSITE, Problem(message, remedy, label(second.page.name), second.line)
    pages = [page for page in pages if not page.allows(SIMILAR) and len(words(_prose(page))) >= _LEAST_IN_PAGE]
    for earlier, later in close_pairs([_prose(page) for page in pages]):
        names = pages[earlier].name, pages[later].name
        if names not in opposed:
            message = f"says nearly the same as {label(names[0])}"
            yield SIMILAR, Problem(message, "merge the two pages", label(names[1]), 1)


def _prose(page: Page) -> str:
    """Headings and emphasis are left out, since pages from one template share them."""
    return "\n".join(item.text for item in split_items(page.body)).replace("**", "")


def _opposite_sentences(pages: Sequence[Page]) -> Iterator[tuple[_Sentence, _Sentence]]:
    sentences = [sentence for page in pages for sentence in _sentences(page)]
    for earlier, later in close_pairs([plainly(sentence.text) for sentence in sentences]):
        first, second = sentences[earlier], sentences[later]
        if first.page.name != second.page.name and claim_of(first.text).contradicts(claim_of(second.text)):
            yield first, second


def _sentences(page: Page) -> Iterator[_Sentence]:
    for item in split_items(page.body, page.body_line):
        if re.search(_NOT_CLAIMED, " ".join(item.headings[1:])):
            continue
        prose = re.split(r"(?m)```|~~~|^\|", item.text)[0]  # Code and tables hold no sentences.
        for text in re.split(r"(?<=[.!?])\s+", prose):
            if not text.endswith("?") and len(words(text)) >= _LEAST_IN_SENTENCE:
                yield _Sentence(page, item.line, text)
