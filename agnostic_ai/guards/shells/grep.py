"""Which lines `grep` and its like would print."""

from __future__ import annotations

import re

from agnostic_ai.guards.command import Command, CommandOptions, is_known
from agnostic_ai.guards.effects import search_options

_UNFOLLOWED_FLAGS = "f file passthru U multiline 1 2 3 4 5 6 7 8 9"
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
_SED_PICK = r"/([^/]+)/p|s/([^/]+)/[^/]*/p"
_AWK_PICK = r"""(?:/([^/]+)/|\$1 ?== ?"(\w+)") ?(?:\{ ?print(?: \$\d)? ?\})?"""
_TOKEN = r"\[\^?\]?(?:\[:\w+:\]|[^]])*\]|\\.|."
_OPERATORS = "?+|(){}"  # In a basic pattern, these are plain characters until they are escaped.


def printed_lines(search: Command, lines: list[str]) -> list[str] | None:
    """None if the search is too intricate to tell."""
    options = search_options(search)
    if options.has_exactly(_UNFOLLOWED_FLAGS):
        return None
    try:
        pattern = _compiled(search, options)
        before = int(options.last("B before-context") or options.last("C context") or 0)
        after = int(options.last("A after-context") or options.last("C context") or 0)
    except (ValueError, KeyError, OverflowError, re.error):
        return None
    is_inverted = options.has_exactly("v invert-match")
    is_hit = [bool(pattern.search(line)) != is_inverted for line in lines]
    return [line for number, line in enumerate(lines) if any(is_hit[max(0, number - after) : number + before + 1])]


def as_search(command: Command) -> Command:
    """The `grep` that picks the same lines as `sed -n /x/p` or `awk /x/`. Any other command is returned as it is."""
    options = CommandOptions(command.arguments, "F")
    script, flags = options.first_operand, {flag for flag, _ in options.flags}
    if command.name == "sed" and "n" in flags and flags <= {"n", "E", "r"}:
        picked, syntax = re.fullmatch(_SED_PICK, script), "-G" if flags == {"n"} else "-E"
    elif command.name == "awk" and flags <= {"F"}:
        picked, syntax = re.fullmatch(_AWK_PICK, script), "-E"
    else:
        return command
    if not picked:
        return command
    return Command(["grep", syntax, "-e", "".join(picked.groups(""))], command.cwd)


def _compiled(search: Command, options: CommandOptions) -> re.Pattern[str]:
    texts = options.values("e regexp") or options.operands[:1]
    given = [pattern for text in texts for pattern in text.split("\n")]
    if not given or not all(map(is_known, given)):
        raise ValueError("the pattern is not known")
    if search.name == "fgrep" or options.has_exactly("F fixed-strings"):
        choices = [re.escape(pattern) for pattern in given]
    elif search.name == "grep" and not options.has_exactly("E P extended-regexp perl-regexp"):
        choices = [from_basic(pattern) for pattern in given]
    else:
        choices = [_from_tokens(re.findall(_TOKEN, pattern)) for pattern in given]
    text = "|".join(choices)
    if options.has_exactly("x line-regexp"):
        text = f"^(?:{text})$"
    elif options.has_exactly("w word-regexp"):
        text = rf"(?<!\w)(?:{text})(?!\w)"
    if options.has_exactly("i ignore-case S smart-case"):
        return re.compile(text, re.IGNORECASE)
    return re.compile(text)


def from_basic(pattern: str) -> str:
    """A basic regular expression in Python's syntax. Raises ValueError or KeyError for one that is too intricate."""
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
    return _from_tokens(extended)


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
        if name:
            pieces.append(_CLASSES[name])
        elif token in "[&~|":
            pieces.append(f"\\{token}")
        else:
            pieces.append(token)
    return "".join(pieces)
