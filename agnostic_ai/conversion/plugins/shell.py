"""A program's argument as a word of a shell script."""

from __future__ import annotations

import re

from agnostic_ai.render.references import REFERENCE


def shell_word(text: str) -> str:
    """One quoted word, in which only `${NAME}` and `${NAME:-default}` expand."""
    pieces, start = [], 0
    for found in re.finditer(REFERENCE, text):
        escape, name, default = found.groups()
        pieces.append(_literal(text[start : found.start()]))
        if escape:
            pieces.append(_literal(found[0][1:]))
        elif default is None:
            pieces.append(f"${{{name}}}")
        else:
            pieces.append(f"${{{name}:-{_literal(default)}}}")
        start = found.end()
    return '"' + "".join(pieces) + _literal(text[start:]) + '"'


def _literal(text: str) -> str:
    return re.sub(r'(["$`\\])', r"\\\1", text)
