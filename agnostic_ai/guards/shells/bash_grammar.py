"""Parses Bash with tree-sitter. What the grammar reads wrongly is written another way, and parsed again."""

from __future__ import annotations

import re

from tree_sitter import Language, Node, Parser

from agnostic_ai.base.partial_imports import import_alone

MAX_REPAIRS = 6  # Mending one fault may show the next, so a text is mended this many times.
_PARSER = Parser(Language(import_alone("tree_sitter_bash", "_binding").language()))
_DOUBTFUL = rb"\\.|\$\d\w?|\$\w+|`[ \t]*`"  # These are escapes, variables, and backticks that stand side by side.
_ALL_BUT = rb"!\([^()\n]*\)"  # With `shopt -s extglob`, this pattern names all files but some.
# An escape that lies directly in one of these nodes was taken for a blank.
_WORD_HOLDERS = ("command", "concatenation", "file_redirect", "variable_assignment", "redirected_statement", "program")


def parse(text: str) -> Node:
    source = text.encode(errors="replace")
    root = _PARSER.parse(source).root_node
    for _ in range(MAX_REPAIRS):
        repaired = _repaired(source, root)
        if repaired == source:
            break
        source, root = repaired, _PARSER.parse(repaired).root_node
    return root


def _repaired(source: bytes, root: Node) -> bytes:
    """The text with one kind of fault mended. `root` is its tree, which says what is syntax and what is quoted."""
    if b"<<" in source:
        from agnostic_ai.guards.shells.here_documents import with_readable_inputs

        repaired = with_readable_inputs(source, root)
        if repaired != source:
            return repaired
    if b"extglob" in source:
        repaired = re.sub(_ALL_BUT, lambda found: _as_wildcard(found, root), source)
        if repaired != source:
            return repaired
    if any(mark in source for mark in b"\\$`"):
        return re.sub(_DOUBTFUL, lambda found: _clear_form(found, root), source)
    return source


def _as_wildcard(found: re.Match[bytes], root: Node) -> bytes:
    """The grammar takes the pattern for a subshell. All but a few files are as good as all."""
    node = root.descendant_for_byte_range(found.start(), found.start() + 1)
    if node is not None and node.type == "word":
        return b"*"
    return found[0]


def _clear_form(found: re.Match[bytes], root: Node) -> bytes:
    """The doubtful text as it is, or else another that means the same and that the grammar reads rightly."""
    node = root.descendant_for_byte_range(found.start(), found.start() + 1)
    if node is None:
        return found[0]
    if found[0].startswith(b"$"):
        return _variable(found[0], node)
    if found[0].startswith(b"\\"):
        return _escape(found[0], node)
    if node.type == "``":  # The grammar takes the end of one substitution and the start of the next for an empty one.
        return found[0][:-1] + b'""`'
    return found[0]


def _variable(text: bytes, dollar: Node) -> bytes:
    """The grammar splits `$A/$B/c` after the second `$`, and takes all of `$1st` for a name."""
    name, rest = text[1:], b""
    if name[:1].isdigit():
        name, rest = name[:1], name[1:]
    is_expansion = dollar.parent is not None and dollar.parent.type == "simple_expansion"
    if dollar.type in ("word", "$") and (rest or not is_expansion):
        return b"${" + name + b"}" + rest
    return text


def _escape(text: bytes, node: Node) -> bytes:
    r"""The grammar splits `$HOME\ old` and `"a"\(b\)` at the backslash."""
    character = text[1:]
    if not character.isascii() or character == b"'":
        return text
    if node.type in _WORD_HOLDERS or _is_split_off(node):
        return b"'" + character + b"'"
    return text


def _is_split_off(node: Node) -> bool:
    """Whether the node starts an argument that follows the one before it with no blank."""
    if node.parent and node.parent.type == "concatenation" and node.prev_sibling is None:
        node = node.parent
    if node.parent is None or node.parent.type not in ("command", "file_redirect") or node.prev_sibling is None:
        return False
    return node.prev_sibling.is_named and node.prev_sibling.end_byte == node.start_byte
