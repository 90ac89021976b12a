"""JavaScript and the languages that look like it, as the tokens that a formatter leaves alone."""

from __future__ import annotations

import re

_TOKEN = re.compile(
    r"""
      (?P<comment> //[^\n]* | /\*.*?\*/ )
    | (?P<string> "(?:[^"\\\n]|\\.)*" | '(?:[^'\\\n]|\\.)*' )
    | `(?:[^`\\]|\\.)*`
    | [\w$]+ | \.\.\. | => | \|\| | \?\? | \?\. | && | \+\+ | -- | \S
    """,
    re.DOTALL | re.VERBOSE,
)
_CLOSERS = {")", "]", "}", ">"}
# Parentheses between two of these tokens group nothing that would otherwise fall apart.
_LOOSE_BEFORE = {"", "=", "=>", "return", "async", "...", "(", "[", "{", ",", ";", ":", "?", "||", "??"}
_LOOSE_AFTER = {"", "=>", ")", "]", "}", ",", ";", ":", "?", "||", "??"}


def script_tokens(text: str) -> list[str]:
    """Layout, the kind of quotes, semicolons, optional separators and idle parentheses are left out."""
    found = list(_TOKEN.finditer(text))
    comments = [" ".join(token[0].split()) for token in found if token["comment"]]
    tokens = _without_idle_parentheses([_plain(token) for token in found if not token["comment"]])
    kept = []
    for before, token, after in zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False):
        is_trailing_comma = token == "," and after in _CLOSERS
        is_leading_bar = token == "|" and before in ("=", ":")
        if token == ";" or is_trailing_comma or is_leading_bar:
            continue
        is_quoted_key = after == ":" and before in ("{", ",") and re.fullmatch(r'"[\w$]+"', token)
        if is_quoted_key:
            token = token.strip('"')
        kept.append(token)
    return kept + comments


def _plain(found: re.Match[str]) -> str:
    if found["string"]:
        inner = re.sub(r"""\\(["'])|(\\.)""", r"\1\2", found[0][1:-1])
        return f'"{inner}"'
    return found[0]


def _without_idle_parentheses(tokens: list[str]) -> list[str]:
    padded = ["", *tokens, ""]
    opened: list[int] = []
    idle: set[int] = set()
    for position, token in enumerate(padded):
        if token == "(":
            opened.append(position)
        elif token == ")" and opened:
            start = opened.pop()
            holds_element = padded[start + 1] == "<"
            after = padded[position + 1]
            # Where semicolons are left out, a word after the parenthesis starts the next statement.
            ends_loosely = after in _LOOSE_AFTER or after.isidentifier()
            if holds_element or (padded[start - 1] in _LOOSE_BEFORE and ends_loosely):
                idle.update((start, position))
    return [token for position, token in enumerate(tokens, 1) if position not in idle]
