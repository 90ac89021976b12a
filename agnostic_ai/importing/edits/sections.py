"""Takes a generated instruction block apart again: the instructions, and the rules that were inlined after them."""

from __future__ import annotations

import re

from agnostic_ai.formats.markdown.prose import outside_code
from agnostic_ai.importing.items import Item

_POINTER = r"- Before working in `.*/`, read `.*`\."
_PLACEHOLDER = r"(?m)^This project's rules load from `.*/`\.$"


def split_sections(block: str) -> tuple[str, list[Item]]:
    block = re.sub(_PLACEHOLDER, "", block).strip("\n")
    lines = block.split("\n")
    prose = [number for number, is_prose in enumerate(outside_code(lines)) if is_prose]
    start = max((number for number in prose if lines[number] == "## Rules"), default=None)
    if start is None:
        return block, []
    heads = [number for number in prose if number > start and lines[number].startswith("### ")]
    lead = [line for line in lines[start + 1 : heads[0] if heads else None] if line]
    # Inside a rule every heading is deeper than its name, so anything else is the user's own `## Rules`.
    is_users = any(number > start and re.match(r"##?\s", lines[number]) for number in prose)
    if is_users or not all(re.fullmatch(_POINTER, line) for line in lead):
        return block, []
    ends = [*heads[1:], len(lines)]
    rules = [_rule(lines[head][4:], lines[head + 1 : end]) for head, end in zip(heads, ends, strict=False)]
    return "\n".join(lines[:start]).strip("\n"), rules


def _rule(name: str, lines: list[str]) -> Item:
    body = "\n".join(lines).strip("\n")
    fields: dict[str, object] = {}
    if found := re.match(r"Applies (to|when): (.*)\n\n", body):
        body = body[found.end() :]
        on_request = {"description": found[2], "alwaysApply": False}
        fields = {"globs": re.findall(r"`([^`]+)`", found[2])} if found[1] == "to" else on_request
    return Item("rules", name.strip(), "", fields, body, is_generated=True)
