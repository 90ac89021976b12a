"""What the printing calls of inline code show of the environment, as shell commands."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

STRING = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\""""
_ENVIRONMENT = r"(?:os\.environ|os\.getenv|process\.env|\bENV)"
# This is the whole environment, or one variable of it. A default may follow the variable's name.
_VALUE = rf"""{_ENVIRONMENT}(?:(?:\.get)?[\[(]['"](\w+)['"](?:,[^()]*)?[\])]|\.([A-Z_]+))?"""
_OR_DEFAULT = r"\|\||\?\?|or\b"
_ENDS_VALUE = rf"\s*(?:[,)}}+]|![rs]|{_OR_DEFAULT}|$)"
_STARTS_VALUE = r"(?:^|[,+{:%(])\s*$"  # After any other word or sign, as in `!!token`, a value is only tested.
# What these calls return still has their argument's text. Any other call, such as `len` or `fetch`, only uses it.
_KEEPING_CALLS = ("", "dict", "dumps", "entries", "format", "repr", "str", "String", "stringify", "values")
_EACH_SETTING = r"for\s+\(?\w+\s*,\s*(\w+)\)?\s+in\s+(?:sorted\()?os\.environ\.items\(\)(.*\n?.*)"


def printed_variables(arguments: str, code: str) -> Iterator[str]:
    """`arguments` is the text after the opening bracket of a printing call in the code."""
    if not re.search(_ENVIRONMENT, code):
        return
    text = _without_templates(own_arguments(arguments))
    for value in re.finditer(rf"{STRING}|{_VALUE}(?={_ENDS_VALUE})", text):
        if value[0][0] not in "'\"" and _is_printed(value):
            yield f"printenv {value[1] or value[2] or ''}"
    for name in re.finditer(rf"{STRING}|(?<![\w.])(\w+)(?={_ENDS_VALUE}| for\b)", text):
        if name[1] and _is_printed(name):
            yield from _held_in(name[1], code)


def own_arguments(text: str) -> str:
    """The text up to the bracket that closes the call."""
    depth = 0
    for token in re.finditer(rf"{STRING}|[()]", text):
        if token[0] == "(":
            depth += 1
        elif token[0] == ")" and not depth:
            return text[: token.start()]
        elif token[0] == ")":
            depth -= 1
    return text


def _without_templates(text: str) -> str:
    """The fields of an f-string or a template, as plain arguments."""

    def fields(token: re.Match[str]) -> str:
        if token[0][0] in "'\"":
            return token[0]
        return ", ".join(re.findall(r"\{([^{}]*)\}", token[0]))

    return re.sub(rf"\bf(?:{STRING})|`[^`]*`|{STRING}", fields, text)


def _is_printed(value: re.Match[str]) -> bool:
    before = value.string[: value.start()]
    open_calls: list[str] = []
    for token in re.finditer(rf"{STRING}|\w*\(|\)", before):
        if token[0].endswith("("):
            open_calls.append(token[0][:-1])
        elif token[0] == ")":
            del open_calls[-1:]
    return all(call in _KEEPING_CALLS for call in open_calls) and re.search(_STARTS_VALUE, before) is not None


@lru_cache
def _held_in(name: str, code: str) -> tuple[str, ...]:
    """The name may be set once to a variable's value, or run through the values of all."""
    if (loop := re.search(_EACH_SETTING, code)) and loop[1] == name:
        condition = loop[2].partition("if ")[2].partition("print")[0]
        if words := re.findall(r"""['"](\w+)['"]""", condition):
            return (f"printenv | grep -E '{'|'.join(words)}'",)
        return ("printenv",)
    assigned = re.findall(rf"(?<![\w.]){name}\s*=(?!=)\s*([^;\n]*)", code)
    if len(assigned) == 1 and (value := re.match(rf"{_VALUE}\s*(?:{_OR_DEFAULT}|$)", assigned[0])):
        return (f"printenv {value[1] or value[2] or ''}",)
    return ()
