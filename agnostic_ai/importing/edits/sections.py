"""Takes a generated instruction block apart again: the instructions, and the rules that were inlined after them."""

from __future__ import annotations

import re

from agnostic_ai.conversion.item import Item
from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.native.generated_text import (
    RULES_HEADING,
    is_pointer,
    section_name,
    split_condition,
    without_placeholder,
)


def split_sections(block: str) -> tuple[str, list[Item]]:
    block = without_placeholder(block)
    lines = block.split("\n")
    prose = [number for number, is_prose in enumerate(outside_code(lines)) if is_prose]
    start = max((number for number in prose if lines[number] == RULES_HEADING), default=None)
    if start is None:
        return block, []
    titles = [number for number in prose if number > start and section_name(lines[number])]
    ends = [*titles, len(lines)]
    lead = [line for line in lines[start + 1 : ends[0]] if line]
    # Inside a rule every heading is deeper than its name, so anything else is the user's own `## Rules`.
    is_users = any(number > start and re.match(r"##?\s", lines[number]) for number in prose)
    if is_users or not all(map(is_pointer, lead)):
        return block, []
    rules = [_rule(lines[title:end]) for title, end in zip(titles, ends[1:], strict=True)]
    return "\n".join(lines[:start]).strip("\n"), rules


def _rule(lines: list[str]) -> Item:
    fields, body = split_condition("\n".join(lines[1:]).strip("\n"))
    return Item("rules", section_name(lines[0]) or "", "", fields, body, is_generated=True)
