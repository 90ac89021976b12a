"""Frontmatter of memory files. The usual kind is read without a YAML parser, which is slow to import."""

from __future__ import annotations

import json
import re
from typing import Any

from agnostic_ai.formats.markdown.frontmatter import parse_markdown

_LINE = re.compile(r"( *)([A-Za-z_][\w-]*):(?: +(.*?))? *")


def split_header(text: str, file: str) -> tuple[dict[str, Any], str, int]:
    """The fields, the body and the body's first line. A plain value may come back as a string whatever its type."""
    end = text.find("\n---\n", 3) if text.startswith("---\n") else -1
    fields = _plain_fields(text[4:end]) if end > 0 else None
    if fields is None:
        fields, body, _, line = parse_markdown(text, file)
    else:
        body, line = text[end + 5 :], text.count("\n", 0, end) + 3
    trimmed = body.lstrip("\n")
    return fields, trimmed.rstrip(), line + len(body) - len(trimmed)


def _plain_fields(block: str) -> dict[str, Any] | None:
    """One-line values, nested one level at most. None for anything else."""
    fields: dict[str, Any] = {}
    parent = ""
    for line in filter(str.strip, block.split("\n")):
        found = _LINE.fullmatch(line)
        value = _scalar(found[3] or "") if found else None
        if not found or value is None or (found[1] and not (parent and found[3])):
            return None
        if found[1]:
            fields[parent] = {**(fields[parent] or {}), found[2]: value}
        else:
            fields[found[2]], parent = value, "" if found[3] else found[2]
    return fields


def _scalar(text: str) -> str | None:
    if text.startswith('"'):
        try:
            return str(json.loads(text))
        except ValueError:
            return None
    if text.startswith("'"):
        return text[1:-1].replace("''", "'") if re.fullmatch(r"'(?:[^']|'')*'", text) else None
    return None if text.startswith((*"[{|>&*!#",)) or " #" in text or text in ("~", "null") else text
