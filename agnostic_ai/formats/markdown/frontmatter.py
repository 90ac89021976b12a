"""Markdown that starts with a YAML block."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from agnostic_ai.formats.text import line_at
from agnostic_ai.formats.yaml.writer import dump_yaml

_BLOCK = re.compile(r"\s*^---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL | re.MULTILINE)


class Markdown(NamedTuple):
    fields: dict[str, Any]
    body: str
    lines: dict[tuple[str | int, ...], int]
    body_line: int = 1


def parse_markdown(text: str, file: str, *, is_source: bool = False) -> Markdown:
    """An unclosed block, or one that is no mapping, is body text."""
    found = _BLOCK.match(text)
    if not found or not re.search(r"^\s*[\"']?[\w-]+[\"']?\s*:|\A\s*(\Z|\{)", found[1], re.MULTILINE):
        return Markdown({}, text, {})
    from agnostic_ai.formats.yaml.reader import parse_yaml

    fields, lines = parse_yaml(found[1], file, line_at(text, found.start(1)), is_source=is_source)
    if fields is not None and not isinstance(fields, dict):
        return Markdown({}, text, {})
    return Markdown(fields or {}, text[found.end() :], lines, line_at(text, found.end()))


def frontmatter_text(text: str) -> str:
    """The lines between the two `---` lines, as they were written. Empty if there are none."""
    found = _BLOCK.match(text)
    return found[1] if found else ""


def markdown(fields: Mapping[str, Any], body: str) -> str:
    text = body.strip("\n") + "\n"
    if not fields and not text.startswith("---"):
        return text
    return f"---\n{dump_yaml(fields)}---\n\n{text}"


def commented_markdown(fields: Mapping[str, Any], body: str, earlier_frontmatter: str) -> str:
    """Markdown with these fields, and with the comments of the frontmatter that they were read from."""
    if not fields or "#" not in earlier_frontmatter:
        return markdown(fields, body)
    from agnostic_ai.formats.yaml.comments import dump_as_edit

    text = body.strip("\n") + "\n"
    head = dump_as_edit(fields, earlier_frontmatter)
    return f"---\n{head}---\n\n{text}"
