"""Markdown that starts with a YAML block."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.text import line_at

_BLOCK = re.compile(r"\s*^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)
_PLAIN = re.compile(r"[^\W\d][\w ./()*,;'+=$?!@-]*(?<! )")
_RESERVED = {"true", "false", "null", "yes", "no", "on", "off", "y", "n"}
_UNPRINTABLE = "[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]"


class Markdown(NamedTuple):
    fields: dict[str, Any]
    body: str
    lines: dict[tuple[str | int, ...], int]
    body_line: int = 1


def parse_markdown(text: str, file: str) -> Markdown:
    """An unclosed block, or one that is no mapping, is body text."""
    found = _BLOCK.match(text)
    if not found or not re.search(r"^\s*[\"']?[\w-]+[\"']?\s*:|\A\s*(\Z|\{)", found[1], re.MULTILINE):
        return Markdown({}, text, {})
    from agnostic_ai.formats.yaml_reader import parse_yaml

    fields, lines = parse_yaml(found[1], file, line_at(text, found.start(1)))
    if fields is not None and not isinstance(fields, dict):
        return Markdown({}, text, {})
    return Markdown(fields or {}, text[found.end() :], lines, line_at(text, found.end()))


def markdown(fields: Mapping[str, Any], body: str) -> str:
    text = body.strip("\n") + "\n"
    if not fields and not text.startswith("---"):
        return text
    return f"---\n{dump_yaml(fields)}---\n\n{text}"


def dump_yaml(fields: Mapping[str, Any], indent: str = "") -> str:
    """Block YAML with each string on one line, since several harnesses read frontmatter line by line."""
    lines = []
    for key, value in fields.items():
        lead = f"{indent}{flow(key)}:"
        if value and isinstance(value, Mapping):
            lines.append(f"{lead}\n{dump_yaml(value, indent + '  ')}")
        elif value and isinstance(value, list | tuple):
            lines.append(f"{lead}\n" + "".join(_item(item, indent + "  ") for item in value))
        else:
            lines.append(f"{lead} {flow(value)}\n")
    return "".join(lines)


def _item(value: Any, indent: str) -> str:
    if value and isinstance(value, Mapping):
        return f"{indent}- {dump_yaml(value, indent + '  ').removeprefix(indent + '  ')}"
    return f"{indent}- {flow(value)}\n"


def flow(value: Any) -> str:
    """JSON is YAML, and means the same under versions 1.1 and 1.2."""
    if isinstance(value, str) and _PLAIN.fullmatch(value) and value.lower() not in _RESERVED:
        return value
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isascii() and "\x7f" not in text else re.sub(_UNPRINTABLE, _escape, text)


def _escape(found: re.Match[str]) -> str:
    return f"\\u{ord(found[0]):04x}"
