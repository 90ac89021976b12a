"""JSON with comments and trailing commas. An edit leaves every other byte as it was."""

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


class JsonNode(NamedTuple):
    start: int
    end: int
    value: Any
    children: tuple["JsonChild", ...] = ()


class JsonChild(NamedTuple):
    start: int  # A member starts at its key.
    key: str | None
    node: JsonNode
    comma: int | None


def parse(text: str, file: str, is_json5: bool = False) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        root = _Parser(text, file, is_json5).document()
    if root is None:
        return {}
    return root.value


def rewrite(text: str, new: dict[str, Any], file: str, is_json5: bool = False) -> str:
    """The text, changed as little as possible to hold `new`."""
    root = _Parser(text, file, is_json5).document()
    if root is None:
        if text and not text.endswith("\n"):
            text += "\n"
        return text + lay_out(new) + "\n"
    return text[: root.start] + _JsonEditor(text, root).updated(root, new) + text[root.end :]


class _Parser:
    def __init__(self, text: str, file: str, is_json5: bool = False) -> None:
        self.text = text
        self.file = file
        self.trivia = re.compile(_TRIVIA)
        self.decoder = json.JSONDecoder()
        self.is_json5 = is_json5

    def document(self) -> JsonNode | None:
        start = self.skip(0)
        if start == len(self.text):
            return None
        root = self.node(start, 0)
        if (end := self.skip(root.end)) != len(self.text):
            raise self.broken("text after the end", end)
        return root

    def skip(self, position: int) -> int:
        found = self.trivia.match(self.text, position)
        assert found  # The pattern also matches nothing.
        return found.end()

    def broken(self, cause: str, position: int) -> Exception:
        if position >= len(self.text):
            cause, position = "the file ends too early", len(self.text.rstrip())
        remedy = "repair the file"
        if self.text.startswith("```", position):
            remedy = "remove the Markdown fence lines"
        return bad_input(f"invalid JSON: {cause}", remedy, self.file, line_at(self.text, position))

    def node(self, start: int, depth: int) -> JsonNode:
        if depth > MAX_DEPTH:
            raise self.broken(f"nested deeper than {MAX_DEPTH} levels", start)
        if self.text.startswith("{", start):
            members, end = self.children(start, "}", depth)
            return JsonNode(start, end, {child.key: child.node.value for child in members}, members)
        if self.text.startswith("[", start):
            items, end = self.children(start, "]", depth)
            return JsonNode(start, end, [child.node.value for child in items], items)
        return self.scalar(start)

    def scalar(self, start: int) -> JsonNode:
        if self.is_json5 and (quoted := re.compile(r"'((?:[^'\\\n]|\\.)*)'").match(self.text, start)):
            inner = re.sub(r'\\.|"', lambda found: {'"': '\\"', "\\'": "'"}.get(found[0], found[0]), quoted[1])
            return JsonNode(start, quoted.end(), _Parser(f'"{inner}"', self.file).node(0, 0).value)
        if self.is_json5 and (number := re.compile(_JSON5_NUMBER).match(self.text, start)):
            if "." in number[0]:
                return JsonNode(start, number.end(), float(number[0]))
            return JsonNode(start, number.end(), int(number[0], 0))
        try:
            value, end = self.decoder.raw_decode(self.text, start)
        except ValueError:
            raise self.broken("expected a value", start) from None
        return JsonNode(start, end, value)

    def children(self, start: int, closer: str, depth: int) -> tuple[tuple[JsonChild, ...], int]:
        """The children of the container that opens at `start`, and the position after it."""
        children: list[JsonChild] = []
        position = self.skip(start + 1)
        while not self.text.startswith(closer, position):
            if children and children[-1].comma is None:
                raise self.broken(f"expected `,` or `{closer}`", position)
            child_start, key, comma = position, None, None
            if closer == "}":
                key, position = self.key(position)
            node = self.node(position, depth + 1)
            position = self.skip(node.end)
            if self.text.startswith(",", position):
                comma, position = position, self.skip(position + 1)
            children.append(JsonChild(child_start, key, node, comma))
        return tuple(children), position + 1

    def key(self, position: int) -> tuple[str, int]:
        if self.is_json5 and (bare := re.compile(r"[\w$]+").match(self.text, position)):
            key = JsonNode(position, bare.end(), bare[0])
        elif self.text.startswith('"', position) or (self.is_json5 and self.text.startswith("'", position)):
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


class _JsonEditor:
    def __init__(self, text: str, root: JsonNode) -> None:
        self.text = text
        self.newline = "\r\n" if "\r\n" in text else "\n"
        self.has_lines = "\n" in text[root.start : root.end]
        self.unit = "  "
        if root.children:
            self.unit = self.indent_at(root.children[0].start) or self.unit
        self.rest_of_line = re.compile(r"(?:[ \t]*(?://[^\r\n]*|/\*[^\n]*?\*/))+(?=[ \t]*\r?\n)|")

    def indent_at(self, position: int) -> str:
        line = self.text[self.text.rfind("\n", 0, position) + 1 : position]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def dump(self, value: Any, indent: str | None, taken: int = 0) -> str:
        if indent is None:
            return json.dumps(value, ensure_ascii=False)
        return lay_out(value, self.unit, indent, taken).replace("\n", self.newline)

    def updated(self, node: JsonNode, new: Any) -> str:
        from agnostic_ai.formats.align import same, same_container

        if same(node.value, new):
            return self.text[node.start : node.end]
        if not same_container(node.value, new):
            comments = self.comments_in(node)
            return comments + self.dump(new, self.indent_at(node.start))
        if self.is_in_our_layout(node):
            return self.dump(new, self.indent_at(node.start), self.columns_beside(node))
        return self.container(node, new)

    def is_in_our_layout(self, node: JsonNode) -> bool:
        """A list of plain values that is laid out as ours would be may move to one line, or to several."""
        if not isinstance(node.value, list) or any(child.node.children for child in node.children):
            return False
        ours = self.dump(node.value, self.indent_at(node.start), self.columns_beside(node))
        return self.has_lines and self.text[node.start : node.end] == ours

    def columns_beside(self, node: JsonNode) -> int:
        """The width of the node's key and comma."""
        before = self.text[self.text.rfind("\n", 0, node.start) + 1 : node.start].lstrip(" \t")
        if self.text.startswith(",", node.end):
            return len(before) + 1
        return len(before)

    def container(self, node: JsonNode, new: Any) -> str:
        pieces, closing = self.pieces(node)
        indent = self.child_indent(node)
        if not pieces and "\n" not in closing:
            closing += self.newline + self.indent_at(node.start)
        result, orphans = self.edited_pieces(node, pieces, new, indent)
        if indent is None and result and not result[0].lead.strip() and not pieces[0].lead.strip():
            result[0] = result[0]._replace(lead=pieces[0].lead)
        has_last_comma = bool(pieces) and node.children[-1].comma is not None
        inner = self.joined(result, has_last_comma, self.after_comments(orphans, closing))
        if not inner.strip():
            inner = ""
        return self.text[node.start] + inner + self.text[node.end - 1]

    def child_indent(self, node: JsonNode) -> str | None:
        """The indentation of a new child, or None where the children share one line."""
        if not node.children:
            return self.indent_at(node.start) + self.unit
        if "\n" not in self.text[node.start : node.children[-1].start]:
            return None
        return self.indent_at(node.children[-1].start)

    def edited_pieces(
        self, node: JsonNode, pieces: list[_Piece], new: Any, indent: str | None
    ) -> tuple[list[_Piece], str]:
        """The children as they must be, and the comments of removed children that no later child took over."""
        from agnostic_ai.formats.align import align

        keys, old_keys = _keys(new), _keys(node.value)
        new_position = {old_keys[old]: position for old, position in align(node.value, new).items()}
        live = {child.key: child for child in node.children}  # The last of a repeated key counts.
        orphan_lead = self.newline + (indent or self.indent_at(node.start))
        result: list[_Piece] = []
        orphans = ""
        done = 0  # This many of the new keys are in the result.
        for index, (child, piece) in enumerate(zip(node.children, pieces, strict=True)):
            position = new_position.get(index if child.key is None else child.key)
            if position is None:
                orphans += "".join(orphan_lead + comment for comment in self.comments_around(child, piece))
                continue
            if child.key is None or live[child.key] is child:
                result += [self.new_piece(key, new[key], indent, key == keys[-1]) for key in keys[done:position]]
                done = max(done, position + 1)
                body = self.text[child.start : child.node.start] + self.updated(child.node, new[keys[position]])
                piece = piece._replace(body=body)
            result.append(piece._replace(lead=self.after_comments(orphans, piece.lead)))
            orphans = ""
        result += [self.new_piece(key, new[key], indent, key == keys[-1]) for key in keys[done:]]
        return result, orphans

    def new_piece(self, key: str | int, value: Any, indent: str | None, is_last: bool) -> _Piece:
        name = ""
        if isinstance(key, str):
            name = f"{json.dumps(key, ensure_ascii=False)}: "
        taken = len(name)
        if not is_last:
            taken += len(",")
        body = name + self.dump(value, indent, taken)
        if indent is None:
            return _Piece(" ", body)
        return _Piece(self.newline + indent, body)

    def comments_around(self, child: JsonChild, piece: _Piece) -> list[str]:
        before, after = re.findall(_COMMENT, piece.lead + piece.gap), re.findall(_COMMENT, piece.trail)
        return before + self.comments(child.node) + after

    def joined(self, pieces: list[_Piece], has_last_comma: bool, closing: str) -> str:
        parts, trail = [], ""
        for index, piece in enumerate(pieces):
            parts.append(self.after_comments(trail, piece.lead) + piece.body + piece.gap)
            if has_last_comma or index < len(pieces) - 1:
                parts.append(",")
            trail = piece.trail
        return "".join(parts) + self.after_comments(trail, closing)

    def after_comments(self, comments: str, text: str) -> str:
        """Join so that a `//` comment cannot swallow what follows it."""
        if comments and not text.lstrip(" \t").startswith(("\n", "\r")):
            return comments + self.newline + text
        return comments + text

    def pieces(self, node: JsonNode) -> tuple[list[_Piece], str]:
        pieces, position = [], node.start + 1
        for child in node.children:
            gap, after = "", child.node.end
            if child.comma is not None:
                gap, after = self.text[child.node.end : child.comma], child.comma + 1
            found = self.rest_of_line.match(self.text, after)
            trail = found[0] if found else ""
            pieces.append(
                _Piece(self.text[position : child.start], self.text[child.start : child.node.end], gap, trail)
            )
            position = after + len(trail)
        return pieces, self.text[position : node.end - 1]

    def comments(self, node: JsonNode) -> list[str]:
        tokens = re.findall(
            r'(?s)"(?:[^"\\]|\\.)*"|\x27(?:[^\x27\\]|\\.)*\x27|(//[^\r\n]*|/\*.*?\*/)', self.text[node.start : node.end]
        )
        return [token for token in tokens if token]

    def comments_in(self, node: JsonNode) -> str:
        return "".join(comment + self.newline + self.indent_at(node.start) for comment in self.comments(node))


def _keys(container: Any) -> list[Any]:
    """The keys of a mapping, or the positions in a list."""
    if isinstance(container, dict):
        return list(container)
    return list(range(len(container)))
