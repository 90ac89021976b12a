"""Here-documents and here-strings that tree-sitter's grammar misreads, in forms that it can read."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Node

MAX_INPUTS = 50  # Each look may go through the whole text, so only this many places are looked at.
_QUOTED = ("raw_string", "string_content", "heredoc_body", "heredoc_content", "comment")
_WORD = rb"""(?:"(?:\\.|[^"\\])*+"|'[^']*+'|[^\s"'|&;<>()])++"""
_OUTPUT = rb"[\d&]?>[>&]?[ \t]*" + _WORD
_DOCUMENT = rb"(?P<input>(?<!<)<<-?[ \t]*" + _WORD + rb")"
# The grammar fails on each of these patterns, and can read the form beside it.
_FORMS = (
    # A here-document starts before other words or redirects, as in `cat <<EOF 2>&1 | tail`.
    (_DOCUMENT + rb"(?P<rest>(?:[ \t]+(?:" + _OUTPUT + rb"|" + _WORD + rb"))++)(?!\S*[(<])", rb"\g<rest> \g<input>"),
    # A `;` or a lone `&` follows the start of a here-document.
    (_DOCUMENT + rb"[ \t]*[&;](?=[ \t]*[^\s&>])", rb"\g<input> &&"),
    # A here-string follows a redirect, as in `psql 2>&1 <<< "..."`.
    (rb"(?P<rest>(?:[ \t]" + _OUTPUT + rb"){1,3})[ \t]+(?P<input><<<[ \t]*" + _WORD + rb")", rb" \g<input>\g<rest>"),
)
_MARK = b"_END_OF_TEXT"


def with_readable_inputs(source: bytes, root: Node) -> bytes:
    """The text with one kind of fault mended. `root` is its tree, which says what is syntax and what is quoted."""
    repaired = _with_sure_end(source, root)
    if repaired != source or not root.has_error:
        return repaired
    for pattern, form in _FORMS:
        repaired = _in_form(source, root, pattern, form)
        if repaired != source:
            break
    return repaired


def _with_sure_end(source: bytes, root: Node) -> bytes:
    """The grammar ends a document at any line that starts with its delimiter, so such a delimiter is made longer."""
    for start in islice(re.finditer(rb"""(?<!<)<<(-?)[ \t]*['"\\]?(\w+)""", source), MAX_INPUTS):
        if _is_quoted(root, start.start()):
            continue
        if end := _hidden_end(source, start):
            return source[: start.end()] + _MARK + source[start.end() : end] + _MARK + source[end:]
    return source


def _hidden_end(source: bytes, start: re.Match[bytes]) -> int:
    """Where the document's last line ends, if an earlier line would be taken for it. Otherwise 0."""
    may_have_tabs, delimiter = start.groups()
    is_hidden = False
    position = source.find(delimiter, start.end())
    while position >= 0:
        end = position + len(delimiter)
        indent = source[source.rfind(b"\n", 0, position) + 1 : position]
        if may_have_tabs:
            indent = indent.lstrip(b"\t")
        if not indent and source[end : end + 1] in (b"", b"\r", b"\n"):
            if is_hidden:
                return end
            break
        is_hidden = is_hidden or not indent.strip()
        position = source.find(delimiter, end)
    return 0


def _in_form(source: bytes, root: Node, pattern: bytes, form: bytes) -> bytes:
    def unless_quoted(found: re.Match[bytes]) -> bytes:
        if _is_quoted(root, found.start("input")):
            return found[0]
        return found.expand(form)

    return re.sub(pattern, unless_quoted, source, count=MAX_INPUTS)


def _is_quoted(root: Node, position: int) -> bool:
    node = root.descendant_for_byte_range(position, position + 1)
    return node is not None and node.type in _QUOTED
