"""The lines of a text that say something, so that one text can be recognised in another."""

from __future__ import annotations

import re

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.markdown.blocks import hand_written
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.native.loading import LoadedItem

SHORTEST_REPEAT = 30  # Lines with fewer characters recur by chance.


def statements(text: str, shortest: int = SHORTEST_REPEAT) -> list[str]:
    """The lines of prose, without comments, code blocks, headings and imports."""
    prose = re.sub(r"(?s)<!--.*?-->|```.*?```", "", text)
    lines = (" ".join(line.split()) for line in prose.split("\n"))
    return [line for line in lines if len(line) >= shortest and line[0] not in "#@" and re.search(r"\w", line)]


def users_text(item: LoadedItem) -> str:
    """The item's text outside the managed block."""
    if item.kind != INSTRUCTIONS:
        return item.text
    try:
        return hand_written(item.text, item.label)
    except InputError:
        return item.text
