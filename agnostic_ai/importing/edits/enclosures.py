"""Joins the passages that mean something else apart, such as those inside a comment or a tag with a condition."""

from __future__ import annotations

import re

from agnostic_ai.formats.markdown.prose import sub_outside_examples
from agnostic_ai.importing.edits.prose import Paragraph, joined

_OPENING_TAG = r"(?m)^<([A-Za-z][\w-]*)(\s[^<>]*)?(?<!/)>"


def sealed(found: list[Paragraph]) -> list[Paragraph]:
    result = []
    start = 0
    while start < len(found):
        end = max(_end_of_comment(found, start), _end_of_tag(found, start), _end_of_continuation(found, start))
        first = found[start]
        if any(passage.only != first.only for passage in found[start : end + 1]):
            end = start
        if end > start:
            first = first._replace(text=joined(passage._replace(only=None) for passage in found[start : end + 1]))
        result.append(first)
        start = end + 1
    return result


def _end_of_comment(found: list[Paragraph], start: int) -> int:
    if "<!--" not in found[start].text:
        return start
    marked = sub_outside_examples("<!--", lambda _: "\0", found[start].text)
    if marked.rfind("\0") <= marked.rfind("-->"):
        return start
    return next((index for index in range(start + 1, len(found)) if "-->" in found[index].text), start)


def _end_of_tag(found: list[Paragraph], start: int) -> int:
    tag = re.search(_OPENING_TAG, found[start].text)
    if tag is None or found[start].is_code:
        return start
    end = next((index for index in range(start, len(found)) if f"</{tag[1]}>" in found[index].text), start)
    # A plain tag around whole sections only names the text, as generators' tags do.
    if not tag[2] and any(passage.depth for passage in found[start:end]):
        return start
    return end


def _end_of_continuation(found: list[Paragraph], start: int) -> int:
    """An item goes on in indented passages, and a line that ends with a colon in the passage that it announces."""
    first, end = found[start], start
    if first.is_item:
        while end + 1 < len(found) and found[end + 1].text.startswith((" ", "\t")):
            end += 1
    if first.depth or first.is_label or end + 1 == len(found) or not found[end].ends_with_colon:
        return end
    following = found[end + 1]
    if following.depth or following.is_item or following.is_label or following.ends_with_colon:
        return end
    return end + 1
