"""Tells a Markdown text's prose from its code blocks."""

from __future__ import annotations

import re
from collections.abc import Sequence


def outside_code(lines: Sequence[str]) -> list[bool]:
    """For each line, whether it lies outside every fenced code block."""
    flags, fence = [], ""
    for line in lines:
        found = re.match(r" {0,3}(`{3,}|~{3,})(.*)", line) if "```" in line or "~~~" in line else None
        flags.append(not fence and not found)
        if found and not fence:
            fence = found[1]
        elif found and found[1].startswith(fence) and not found[2].strip():
            fence = ""
    return flags
