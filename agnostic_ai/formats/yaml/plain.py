"""Reads the plain YAML that most specs and manifests are, since importing PyYAML takes a tenth of a sync.

Plain YAML has nested keys and lists, values of one line, `|` and `>` texts, and comments on lines of their own. Any
other text, and so every mistake, is left to PyYAML. A property test shows that the two agree.
"""

from __future__ import annotations

import json
import re
from typing import Any

from agnostic_ai.formats.yaml.values import KeyPath, Parsed, unquoted_value

_MAX_SIZE, _MAX_DEPTH = 100_000, 16  # Both are well within the limits that the builder enforces.
_ENTRY = re.compile(r"([A-Za-z_][\w.-]{0,100}):(?: +|$)(.*)", re.ASCII)
_INDICATORS = "-?:,[]{}#&*!|>'\"%@`"


class _NotPlain(Exception):
    """The text needs a full parser."""


def read_plain(text: str, first_line: int) -> Parsed | None:
    """The keys and values, or None if the text is not plain."""
    if len(text) > _MAX_SIZE or not text.endswith("\n") or not text.replace("\n", "").isprintable():
        return None
    reader = _Reader(text, first_line)
    try:
        value = reader.mapping(0, ())
    except _NotPlain:
        return None
    return Parsed(value or None, reader.lines)


class _Reader:
    def __init__(self, text: str, first_line: int) -> None:
        self.rows = text.split("\n")[:-1]
        self.position = 0
        self.first_line = first_line
        self.lines: dict[KeyPath, int] = {}

    def next_indent(self) -> int:
        """Move to the next row that is no comment and not blank, and give its indent. At the end, that is -1."""
        while self.position < len(self.rows):
            row = self.rows[self.position]
            if row.lstrip()[:1] not in ("", "#"):
                return _indent_of(row)
            self.position += 1
        return -1

    def is_at_item(self, indent: int) -> bool:
        return self.next_indent() == indent and self.rows[self.position].startswith("- ", indent)

    def mapping(self, indent: int, path: KeyPath) -> dict[str, Any]:
        entries: dict[str, Any] = {}
        while self.next_indent() >= indent:
            found = _ENTRY.fullmatch(self.rows[self.position], indent)
            if not found or found[1] in entries or len(path) > _MAX_DEPTH:
                raise _NotPlain
            here = (*path, found[1])
            self.lines[here] = self.first_line + self.position
            self.position += 1
            entries[found[1]] = self.value(found[2].rstrip(), indent, here)
        return entries

    def value(self, written: str, indent: int, path: KeyPath) -> Any:
        """`written` is what follows a key at this indent."""
        if written in ("|", "|-", ">", ">-"):
            return self.long_text(written, indent)
        if written.startswith("[") and written.endswith("]"):
            items = _flow_items(written[1:-1])
            self.lines |= {(*path, number): self.lines[path] for number in range(len(items))}
            return items
        if written:
            return _scalar(written)
        inner = self.next_indent()
        if inner >= indent and self.is_at_item(inner):
            return self.sequence(inner, path)
        if inner > indent:
            return self.mapping(inner, path)
        return None

    def sequence(self, indent: int, path: KeyPath) -> list[Any]:
        items: list[Any] = []
        while self.is_at_item(indent):
            here = (*path, len(items))
            self.lines[here] = self.first_line + self.position
            written = self.rows[self.position][indent + 2 :]
            if _ENTRY.fullmatch(written):
                self.rows[self.position] = " " * (indent + 2) + written
                items.append(self.mapping(indent + 2, here))
            else:
                self.position += 1
                items.append(_scalar(written.strip()))
        return items

    def long_text(self, style: str, indent: int) -> str:
        start = self.position
        while self.position < len(self.rows) and _is_beneath(self.rows[self.position], indent):
            self.position += 1
        rows = "\n".join(self.rows[start : self.position]).rstrip("\n").split("\n")
        margin = _indent_of(rows[0])
        if not rows[0] or any(row.isspace() or 0 < _indent_of(row) < margin for row in rows):
            raise _NotPlain
        if style.startswith("|"):
            text = "\n".join(row[margin:] for row in rows)
        elif all(_indent_of(row) == margin for row in rows):
            text = " ".join(row[margin:] for row in rows)
        else:
            raise _NotPlain
        if style.endswith("-"):
            return text
        return text + "\n"


def _indent_of(row: str) -> int:
    return len(row) - len(row.lstrip())


def _is_beneath(row: str, indent: int) -> bool:
    return not row.strip() or _indent_of(row) > indent


def _flow_items(inside: str) -> list[Any]:
    """A comma inside quotes leaves two pieces with open quotes, which are not plain."""
    if not inside.strip():
        return []
    items = [item.strip() for item in inside.split(",")]
    if "#" in inside or any(item[:1] not in "\"'" and set(item) & set("[]{}:?") for item in items):
        raise _NotPlain
    return [_scalar(item) for item in items]


def _scalar(written: str) -> Any:
    if written.startswith('"') and "\\u" not in written:  # YAML reads JSON's other escapes as JSON does.
        try:
            return json.loads(written)
        except ValueError:
            raise _NotPlain from None
    if len(written) > 1 and written[0] == written[-1] == "'" and "'" not in written[1:-1].replace("''", ""):
        return written[1:-1].replace("''", "'")
    if not written or written[0] in _INDICATORS or ": " in written or " #" in written or written.endswith(":"):
        raise _NotPlain
    return unquoted_value(written)
