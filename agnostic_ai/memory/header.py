"""Frontmatter of memory files. The usual kind is read without a YAML parser, which is slow to import."""

from __future__ import annotations

import json
import re
from typing import Any

_LINE = r"( *)([A-Za-z_][\w-]*):(?: +(.*?))? *"


def split_header(text: str, file: str) -> tuple[dict[str, Any], str, int]:
    """The fields, the body and the body's first line. A plain value may come back as a string whatever its type."""
    end = text.find("\n---\n", 3)
    fields = None
    if text.startswith("---\n") and end > 0:
        fields = _plain_fields(text[4:end])
    if fields is None:
        from agnostic_ai.formats.markdown.frontmatter import parse_markdown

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
        found = re.fullmatch(_LINE, line)
        if not found:
            return None
        indent, key, written = found.groups("")
        value = _scalar(written)
        if value is None:
            return None
        if not indent:
            fields[key] = value
            parent = "" if written else key
        elif parent and written:
            fields[parent] = {**(fields[parent] or {}), key: value}
        else:
            return None
    return fields


def _scalar(text: str) -> str | None:
    if text.startswith('"'):
        try:
            return str(json.loads(text))
        except ValueError:
            return None
    if re.fullmatch(r"'(?:[^']|'')*'", text):
        return text[1:-1].replace("''", "'")
    if text.startswith((*"'[{|>&*!#",)) or " #" in text or text in ("~", "null"):
        return None
    return text
