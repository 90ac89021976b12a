"""Which lines `grep` and its like would print."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import Command, CommandOptions, is_known, names
from agnostic_ai.guards.effects import search_options
from agnostic_ai.guards.shells.lines import Line, joined

_UNFOLLOWED_FLAGS = "f file passthru U multiline 1 2 3 4 5 6 7 8 9"
_EXACT_FLAGS = names(
    "a e E F G h i m n o P s v w x extended-regexp fixed-strings ignore-case invert-match line-number max-count"
    " only-matching regexp"
)
# Python reads these as Perl and ripgrep do, and POSIX in another way.
_NOT_POSIX = r"\\[dD]|\(\?|[*+]\?|\[\^?[^]]*\\[a-z]"
_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "digit": "0-9",
    "lower": "a-z",
    "space": r"\s",
    "upper": "A-Z",
    "xdigit": "0-9a-fA-F",
}
_TOKEN = r"\[\^?\]?(?:\[:\w+:\]|[^]])*\]|\\.|."
_OPERATORS = "?+|(){}"  # In a basic pattern, these are plain characters until they are escaped.


def found_lines(search: Command, lines: list[Line], may_guess: bool = False) -> list[Line] | None:
    """The whole lines of which the search may print a part. None if it is too intricate to tell.

    With `may_guess`, a pattern that POSIX reads in another way is read as Python does.
    """
    options = search_options(search)
    if options.has_exactly(_UNFOLLOWED_FLAGS):
        return None
    try:
        pattern = _compiled(search, options, may_guess)
        before = int(options.last("B before-context") or options.last("C context") or 0)
        after = int(options.last("A after-context") or options.last("C context") or 0)
    except (ValueError, OverflowError, re.error):
        return None
    is_inverted = options.has_exactly("v invert-match")
    is_hit = [bool(pattern.search(line.text)) != is_inverted for line in lines]
    if options.has_exactly("z null-data") and any(is_hit):
        return lines  # The whole text is one record.
    return [line for number, line in enumerate(lines) if any(is_hit[max(0, number - after) : number + before + 1])]


def search_output(search: Command, lines: list[Line]) -> list[Line]:
    """Just what the search prints. Raises ValueError for one that is too intricate."""
    options = search_options(search)
    if any(flag not in _EXACT_FLAGS for flag, _ in options.flags):
        raise ValueError("a flag is not known")
    pattern = _compiled(search, options)
    is_inverted = options.has_exactly("v invert-match")
    hits = [(number, line) for number, line in enumerate(lines, 1) if bool(pattern.search(line.text)) != is_inverted]
    printed = []
    for number, line in hits[: int(options.last("m max-count") or len(hits))]:
        parts = [line]
        if options.has_exactly("o only-matching"):
            parts = [line.part(*found.span()) for found in pattern.finditer(line.text) if found[0]]
        if options.has_exactly("n line-number"):
            parts = [joined([Line(f"{number}:"), part]) for part in parts]
        printed += parts
    return printed


def _compiled(search: Command, options: CommandOptions, may_guess: bool = False) -> re.Pattern[str]:
    texts = options.values("e regexp") or options.operands[:1]
    given = [pattern for text in texts for pattern in text.split("\n")]
    if not given or not all(map(is_known, given)):
        raise ValueError("the pattern is not known")
    if search.name == "fgrep" or options.has_exactly("F fixed-strings"):
        choices = [re.escape(pattern) for pattern in given]
    elif not search.name.endswith("grep") or options.has_exactly("P perl-regexp"):
        choices = [from_extended(pattern, may_guess=True) for pattern in given]
    elif search.name == "egrep" or options.has_exactly("E extended-regexp"):
        choices = [from_extended(pattern, may_guess) for pattern in given]
    else:
        choices = [from_basic(pattern, may_guess) for pattern in given]
    text = "|".join(choices)
    if options.has_exactly("x line-regexp"):
        text = f"^(?:{text})$"
    elif options.has_exactly("w word-regexp"):
        text = rf"(?<!\w)(?:{text})(?!\w)"
    if options.has_exactly("i ignore-case S smart-case"):
        return re.compile(text, re.IGNORECASE)
    return re.compile(text)


def from_basic(pattern: str, may_guess: bool = False) -> str:
    """A basic regular expression in Python's syntax. Raises ValueError for one that is too intricate."""
    tokens = re.findall(_TOKEN, pattern)
    extended = []
    for before, token, following in zip([r"\|", *tokens], tokens, [*tokens[1:], r"\|"], strict=False):
        is_plain_caret = token == "^" and before not in (r"\|", r"\(")
        is_plain_dollar = token == "$" and following not in (r"\|", r"\)")
        if is_plain_caret or is_plain_dollar or token in _OPERATORS:
            extended.append(f"\\{token}")
        elif token.startswith("\\") and token[-1] in _OPERATORS:
            extended.append(token[-1])
        else:
            extended.append(token)
    return from_extended("".join(extended), may_guess)


def from_extended(pattern: str, may_guess: bool = False) -> str:
    if not may_guess and re.search(_NOT_POSIX, re.sub(r"\\\W", "_", pattern)):
        raise ValueError("Python would read the pattern in another way")
    return _from_tokens(re.findall(_TOKEN, pattern))


def _from_tokens(tokens: list[str]) -> str:
    """The tokens of an extended regular expression, in Python's syntax."""
    pieces: list[str] = []
    for token in tokens:
        if token in ("*", "+", "{") and pieces[-1:] == [")"]:
            raise ValueError("Python may take hours over a repeated group")
        if token in ("[", "[]", "[^]") or (token.startswith("[") and "--" in token):
            raise ValueError("Python would warn of this bracket")
        if token in (r"\<", r"\>"):
            pieces.append(r"\b")
        elif token.startswith("["):
            pieces.append(f"[{_members(token[1:-1])}]")
        else:
            pieces.append(token)
    return "".join(pieces)


def _members(bracket: str) -> str:
    """Python has no classes such as `[:space:]`, and warns of a doubled `[`, `&`, `~` or `|`."""
    pieces = []
    for name, token in re.findall(r"\[:(\w+):\]|(\\.|.)", bracket):
        if name and name not in _CLASSES:
            raise ValueError("the class is not known")
        if name:
            pieces.append(_CLASSES[name])
        elif token in "[&~|":
            pieces.append(f"\\{token}")
        else:
            pieces.append(token)
    return "".join(pieces)
