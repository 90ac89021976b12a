"""Expands a PowerShell word or string as far as that is possible without running anything."""

from __future__ import annotations

import re
from collections.abc import Callable

from agnostic_ai.guards.shells.powershell.outline import SINGLE_QUOTED, VARIABLE, subexpression_end

_VARIABLE = re.compile(VARIABLE)
_HERE_STRING = re.compile(r"""(?s)@(['"])[^\S\n]*\n(.*?)(?:\r?\n\1@)?""")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}

Lookup = Callable[[str], list[str]]


class Expander:
    def __init__(self, variable: Lookup, script: Lookup) -> None:
        """`variable` gives the values of a text such as `$env:PATH`, and `script` what some code prints."""
        self.variable = variable
        self.script = script

    def values(self, word: str) -> list[str]:
        """Only a variable that stands alone keeps its several values."""
        if _VARIABLE.fullmatch(word):
            return self.variable(word)
        if here := _HERE_STRING.fullmatch(word):
            return [here[2] if here[1] == "'" else self._text(here[2], has_quotes=False)]
        return [self._text(word, has_quotes=True)]

    def _text(self, source: str, has_quotes: bool) -> str:
        parts, position, is_quoted = [], 0, not has_quotes
        while position < len(source):
            literal = None if is_quoted else SINGLE_QUOTED.match(source, position)
            if literal:
                part, position = literal[0][1:].removesuffix("'").replace("''", "'"), literal.end()
            elif has_quotes and is_quoted and source.startswith('""', position):
                part, position = '"', position + 2
            elif has_quotes and source[position] == '"':
                part, position, is_quoted = "", position + 1, not is_quoted
            else:
                part, position = self._expansion(source, position)
            parts.append(part)
        return "".join(parts)

    def _expansion(self, source: str, start: int) -> tuple[str, int]:
        """The text of the escape, variable, subexpression or plain character at `start`, and where that ends."""
        if source[start] == "`":
            escaped = source[start + 1 : start + 2]
            return _ESCAPES.get(escaped, escaped), start + 2
        if source.startswith("$(", start):
            end = subexpression_end(source, start)
            return " ".join(self.script(source[start + 2 : end].removesuffix(")"))), end
        if variable := _VARIABLE.match(source, start):
            return " ".join(self.variable(variable[0])), variable.end()
        return source[start], start + 1
