"""JSON with comments and trailing commas. An edit leaves every other byte as it was."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple

from agnostic_ai.base.errors import bad_input
from agnostic_ai.formats.json_layout import lay_out
from agnostic_ai.formats.text import line_at

MAX_DEPTH = 100

_TRIVIA = r"(?s)(?:\s+|//[^\n]*|/\*.*?\*/)*+"
_JSON5_NUMBER = r"[-+]?(?:0[xX][\da-fA-F]+|\.\d+|\d+\.(?!\d))|\+(?:\d+\.\d+|[1-9]\d*|0)"
_COMMENT = r"(?s)//[^\r\n]*|/\*.*?\*/"


class Node(NamedTuple):
    start: int
    end: int
    value: Any
    children: tuple[Child, ...] = ()


class Child(NamedTuple):
    start: int  # of the key, if it has one
    key: str | None
    node: Node
    comma: int | None


def parse(text: str, file: str, is_json5: bool = False) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        root = _Parser(text, file, is_json5).document()
        return {} if root is None else root.value


def rewrite(text: str, new: dict[str, Any], file: str, is_json5: bool = False) -> str:
    """The text, changed as little as possible to hold `new`."""
    root = _Parser(text, file, is_json5).document() if text else None
    if root is None:
        lead = text if not text or text.endswith("\n") else text + "\n"
        return lead + lay_out(new) + "\n"
    return text[: root.start] + _Editor(text, root).updated(root, new) + text[root.end :]


class _Parser:
    def __init__(self, text: str, file: str, is_json5: bool = False) -> None:
        self.text = text
        self.file = file
        self.trivia = re.compile(_TRIVIA)
        self.decoder = json.JSONDecoder()
        self.is_json5 = is_json5

    def document(self) -> Node | None:
        start = self.skip(0)
        if start == len(self.text):
            return None
        root = self.node(start, 0)
        if (end := self.skip(root.end)) != len(self.text):
            raise self.broken("text after the end", end)
        return root

    def skip(self, position: int) -> int:
        found = self.trivia.match(self.text, position)
        return found.end() if found else position

    def broken(self, cause: str, position: int) -> Exception:
        if position >= len(self.text):
            cause, position = "the file ends too early", len(self.text.rstrip())
        remedy = "remove the Markdown fence lines" if self.text.startswith("```", position) else "repair the file"
        return bad_input(f"invalid JSON: {cause}", remedy, self.file, line_at(self.text, position))

    def node(self, start: int, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise self.broken(f"nested deeper than {MAX_DEPTH} levels", start)
        closer = {"{": "}", "[": "]"}.get(self.text[start : start + 1])
        if self.is_json5 and (quoted := re.compile(r"'((?:[^'\\\n]|\\.)*)'").match(self.text, start)):
            inner = re.sub(r'\\.|"', lambda found: {'"': '\\"', "\\'": "'"}.get(found[0], found[0]), quoted[1])
            return Node(start, quoted.end(), _Parser(f'"{inner}"', self.file).node(0, 0).value)
        if self.is_json5 and (number := re.compile(_JSON5_NUMBER).match(self.text, start)):
            digits = number[0]
            return Node(start, number.end(), float(digits) if "." in digits else int(digits, 0))
        if closer is None:
            try:
                value, end = self.decoder.raw_decode(self.text, start)
            except ValueError:
                raise self.broken("expected a value", start) from None
            return Node(start, end, value)
        children: list[Child] = []
        position = self.skip(start + 1)
        while not self.text.startswith(closer, position):
            if children and children[-1].comma is None:
                raise self.broken(f"expected `,` or `{closer}`", position)
            key, value_start = self.key(position) if closer == "}" else (None, position)
            node = self.node(value_start, depth + 1)
            after = self.skip(node.end)
            has_comma = self.text.startswith(",", after)
            children.append(Child(position, key, node, after if has_comma else None))
            position = self.skip(after + 1) if has_comma else after
        values = [child.node.value for child in children]
        value = values if closer == "]" else {child.key: child.node.value for child in children}
        return Node(start, position + 1, value, tuple(children))

    def key(self, position: int) -> tuple[str, int]:
        if self.is_json5 and (bare := re.compile(r"[\w$]+").match(self.text, position)):
            key = Node(position, bare.end(), bare[0])
        elif self.text.startswith(('"', "'") if self.is_json5 else '"', position):
            key = self.node(position, 0)
        else:
            raise self.broken("expected a key in double quotes", position)
        colon = self.skip(key.end)
        if not self.text.startswith(":", colon):
            raise self.broken("expected `:`", colon)
        return key.value, self.skip(colon + 1)


class _Piece(NamedTuple):
    """A child as text: what leads up to it, itself, the gap before its comma, and the rest of its line."""

    lead: str
    body: str
    gap: str = ""
    trail: str = ""


class _Editor:
    def __init__(self, text: str, root: Node) -> None:
        self.text = text
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.has_lines = "\n" in text[root.start : root.end]
        self.unit = (self.indent_at(root.children[0].start) if root.children else "") or "  "
        self.rest_of_line = re.compile(r"(?:[ \t]*(?://[^\r\n]*|/\*[^\n]*?\*/))+(?=[ \t]*\r?\n)|")

    def indent_at(self, position: int) -> str:
        line = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def dump(self, value: Any, indent: str | None, taken: int = 0) -> str:
        if indent is None:
            return json.dumps(value, ensure_ascii=False)
        return lay_out(value, self.unit, indent, taken).replace("\n", self.newline)

    def updated(self, node: Node, new: Any) -> str:
        from agnostic_ai.formats.align import same, same_container

        if same(node.value, new):
            return self.text[node.start : node.end]
        if not same_container(node.value, new):
            comments = self.comments_in(node)
            return comments + self.dump(new, self.indent_at(node.start))
        if self.is_in_our_layout(node):
            return self.dump(new, self.indent_at(node.start), self.columns_beside(node))
        return self.container(node, new)

    def is_in_our_layout(self, node: Node) -> bool:
        """A list of plain values that is laid out as ours would be may move to one line, or to several."""
        if not isinstance(node.value, list) or any(child.node.children for child in node.children):
            return False
        ours = self.dump(node.value, self.indent_at(node.start), self.columns_beside(node))
        return self.has_lines and self.text[node.start : node.end] == ours

    def columns_beside(self, node: Node) -> int:
        """The width of the node's key and comma."""
        before = self.text[self.text.rfind("\n", 0, node.start) + 1 : node.start].lstrip(" \t")
        if self.text.startswith(",", node.end):
            return len(before) + 1
        return len(before)

    def container(self, node: Node, new: Any) -> str:
        from agnostic_ai.formats.align import align

        outer = self.indent_at(node.start)
        pieces, closing = self.pieces(node)
        is_inline = bool(pieces) and "\n" not in self.text[node.start : node.children[-1].start]
        indent = None if is_inline else self.indent_at(node.children[-1].start) if pieces else outer + self.unit
        if not pieces and "\n" not in closing:
            closing += self.newline + outer
        lead = " " if indent is None else self.newline + indent
        keys = list(new) if isinstance(new, dict) else range(len(new))
        stays = align(node.value, new)
        old_keys = list(node.value) if isinstance(new, dict) else range(len(node.value))
        new_position = {old_keys[old]: position for old, position in stays.items()}
        live = {child.key: child for child in node.children}  # of a repeated key, the last counts

        result: list[_Piece] = []
        orphans = ""  # comments whose entry is gone
        done = 0

        def add_until(stop: int) -> None:
            for key in keys[done:stop]:
                name = f"{json.dumps(key, ensure_ascii=False)}: " if isinstance(key, str) else ""
                comma = "" if key == keys[-1] else ","
                result.append(_Piece(lead, name + self.dump(new[key], indent, len(name + comma))))

        for index, (child, piece) in enumerate(zip(node.children, pieces, strict=True)):
            position = new_position.get(index if child.key is None else child.key)
            if position is None:
                found = re.findall(_COMMENT, piece.lead + piece.gap) + self.comments(child.node)
                found += re.findall(_COMMENT, piece.trail)
                orphans += "".join(self.newline + (indent or outer) + comment for comment in found)
                continue
            if child.key is None or live[child.key] is child:
                add_until(position)
                done = max(done, position + 1)
                body = self.text[child.start : child.node.start] + self.updated(child.node, new[keys[position]])
                piece = piece._replace(body=body)
            result.append(piece._replace(lead=self.after_comments(orphans, piece.lead)))
            orphans = ""
        add_until(len(keys))
        if is_inline and result and not result[0].lead.strip() and not pieces[0].lead.strip():
            result[0] = result[0]._replace(lead=pieces[0].lead)
        has_last_comma = bool(pieces) and node.children[-1].comma is not None
        inner = self.joined(result, has_last_comma, self.after_comments(orphans, closing))
        return self.text[node.start] + (inner if inner.strip() else "") + self.text[node.end - 1]

    def joined(self, pieces: list[_Piece], has_last_comma: bool, closing: str) -> str:
        parts, trail = [], ""
        for index, piece in enumerate(pieces):
            comma = "," if has_last_comma or index < len(pieces) - 1 else ""
            parts.append(self.after_comments(trail, piece.lead) + piece.body + piece.gap + comma)
            trail = piece.trail
        return "".join(parts) + self.after_comments(trail, closing)

    def after_comments(self, comments: str, text: str) -> str:
        """Join so that a `//` comment cannot swallow what follows it."""
        needs_break = comments and not text.lstrip(" \t").startswith(("\n", "\r"))
        return comments + (self.newline if needs_break else "") + text

    def pieces(self, node: Node) -> tuple[list[_Piece], str]:
        pieces, position = [], node.start + 1
        for child in node.children:
            gap = "" if child.comma is None else self.text[child.node.end : child.comma]
            after = child.node.end if child.comma is None else child.comma + 1
            found = self.rest_of_line.match(self.text, after)
            trail = found[0] if found else ""
            pieces.append(
                _Piece(self.text[position : child.start], self.text[child.start : child.node.end], gap, trail)
            )
            position = after + len(trail)
        return pieces, self.text[position : node.end - 1]

    def comments(self, node: Node) -> list[str]:
        tokens = re.findall(
            r'(?s)"(?:[^"\\]|\\.)*"|\x27(?:[^\x27\\]|\\.)*\x27|(//[^\r\n]*|/\*.*?\*/)', self.text[node.start : node.end]
        )
        return [token for token in tokens if token]

    def comments_in(self, node: Node) -> str:
        return "".join(comment + self.newline + self.indent_at(node.start) for comment in self.comments(node))
