"""The values that YAML is read into. Some remember how they were written."""

import re
from typing import Any, NamedTuple

KeyPath = tuple[str | int, ...]

_WORDS: dict[str, Any] = {"": None, "~": None}
for _word, _value in (("null", None), ("true", True), ("false", False)):
    _WORDS |= dict.fromkeys((_word, _word.title(), _word.upper()), _value)
_NUMBER = r"-?(?:0|[1-9][0-9]{0,200})(\.[0-9]+(?:[eE][-+]?[0-9]{1,2})?)?"


class Verbatim(str):
    """A string tagged `!literal`: it holds no references and is meant to be there."""


class Parsed(NamedTuple):
    value: Any
    lines: dict[KeyPath, int]


class WrittenFloat(float):
    """A number that remembers its spelling, since `1.10` may be a version."""

    spelling = ""

    def __str__(self) -> str:
        return self.spelling


def unquoted_value(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    number = text[0] in "-0123456789" and re.fullmatch(_NUMBER, text)
    if not number:
        return text
    if not number[1]:
        return int(text)
    value = WrittenFloat(text)
    value.spelling = text
    return value
