"""YAML with line numbers, limits, and mercy for the slips that people make in frontmatter."""

from __future__ import annotations

from agnostic_ai.formats.yaml.plain import read_plain
from agnostic_ai.formats.yaml.values import Parsed
from agnostic_ai.formats.yaml.values import Verbatim as Verbatim


def parse_yaml(text: str, file: str, first_line: int = 1, *, is_source: bool = False) -> Parsed:
    """In the source a repeated key is an error, and a `#` inside a value's quotes is text.

    Any other file is read as its harness reads it: the last of a repeated key counts, and the `#` starts a comment.
    """
    if parsed := read_plain(text, first_line):
        return parsed
    from agnostic_ai.formats.yaml.builder import build

    return build(text, file, first_line, is_source)
