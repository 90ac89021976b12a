"""Which parts of an env file are secrets. All that is not plainly a setting or a remark counts as one."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from agnostic_ai.guards.files.secrets import start_of
from agnostic_ai.guards.rules.exposure import MAX_EXCERPT, is_secret_variable
from agnostic_ai.guards.shells.lines import Line, lines_of

_MAX_WORDS = 5  # A value with more words may be a pass phrase.
_NAME = r"[ \t#\ufeff]*(?:export +)?(?P<name>[A-Za-z_][\w.-]*)"  # A setting that is commented out counts too.
# A value in quotes may span several lines. A bare one ends as early as it can, which is before a remark.
_VALUE = r""""(?P<double>(?:\\.|[^"\\])*)"|'(?P<single>[^']*)'|(?P<bare>(?:\S(?:.*?\S)??)??)"""
_SETTING = rf"{_NAME}[ \t]*=(?!=)[ \t]*+(?:{_VALUE})[ \t\r]*+(?P<remark>(?<=[ \t])#.*)?$"
_ENTRY = rf"(?m)^(?:{_SETTING}|.+)"  # An entry is a setting, or else any other line.
_USER = r"[^\s:/@]*:(?P<password>[^\s/]+)@|(?P<user>[^\s:/@]+)@"
_ADDRESS = rf"[a-z][\w+.:-]*://(?:{_USER})?[\w.-]*(?::\d+(?!\w))?(?P<rest>.*)"
_SURE_SIGNS = r"PRIVATE KEY|://[^/@]*:[^/@]+@"  # A value with one of these is secret, whatever its name.
_SIMPLE_VALUE = r"\d{1,5}|[a-z]{1,12}|True|False"
_SIMPLE_REMARK = r"(?:[A-Za-z]{0,16}[^\w=:])*[A-Za-z]{0,16}"  # This has only short words.
_WORD = r"[A-Z]?[a-z]{1,16}|[A-Z]{1,12}|[A-Z]?[a-z]{2,12}(?:[A-Z][a-z]{2,12}){1,3}|[A-Z][a-z]+[A-Z]{2,4}|\d{1,8}"
_SHORT_CODE = r"[a-z]{1,3}\d{1,3}|\d{1,4}[a-z]{1,2}"  # These are like `s3`, `utf8` and `70b`.
_VERSIONED_WORD = r"[a-z]{1,8}\d"  # This is like `llama3`. Alone, it may as well be a password.
# A name with one of these words may hold a secret that looks like plain words or a number.
_DOUBTFUL_NAME = r"key|secret|token|pass|pw|auth|credential|private|salt|seed|phrase|mnemonic|(?<![a-z])(pin|otp|jwt)"
_NAMES_PASSWORD = r"pass|pw|login|bearer|(key|secret|token|auth\w*|sig)\W? ?[=:]"


class Secret:
    def __init__(self, span: tuple[int, int], is_sure: bool, is_password: bool) -> None:
        self.positions = range(*span)
        self.is_sure = is_sure  # Its name or its place says that it is a secret.
        self.is_password = is_password

    def is_given_away(self, shown: set[int]) -> bool:
        """A few characters tell which key is in use. Any part of a password helps to guess the rest."""
        count = len(shown.intersection(self.positions))
        if self.is_password:
            return count > 0
        return count > min(MAX_EXCERPT, len(self.positions) // 2)


class EnvFile:
    def __init__(self, path: str) -> None:
        data = start_of(path)
        self.is_whole = os.path.isfile(path) and os.path.getsize(path) == len(data)
        self.text = data.decode(errors="replace")
        self.lines = lines_of(self.text)

    @classmethod
    def with_setting(cls, name: str, value: str) -> EnvFile:
        """A file that is on no disk, by which a variable's value can be judged."""
        file = cls("")
        file.text = f"{name}={value}"
        file.lines = lines_of(file.text)
        return file

    def is_all_in(self, lines: list[Line]) -> bool:
        return _origins(lines) >= _origins(self.lines)

    def secrets_in(self, lines: list[Line]) -> Iterator[Secret]:
        """The secrets that these lines give away. A filter has made them from the file's."""
        shown = _origins(lines)
        for entry in self._entries(shown):
            yield from (secret for secret in _secrets_of(entry) if secret.is_given_away(shown))

    @property
    def has_sure_secret(self) -> bool:
        return self.has_sure_secret_in(self.lines)

    def has_sure_secret_in(self, lines: list[Line]) -> bool:
        return any(secret.is_sure for secret in self.secrets_in(lines))

    def values_in(self, lines: list[Line]) -> Iterator[tuple[str, str]]:
        """The name and value of each setting among the lines that has a secret."""
        for entry in self._entries(_origins(lines)):
            if entry["name"] and any(_secrets_in_value(entry)):
                yield entry["name"], entry[_value_group(entry)]

    def _entries(self, shown: set[int]) -> Iterator[re.Match[str]]:
        if shown:
            yield from (entry for entry in re.finditer(_ENTRY, self.text) if not shown.isdisjoint(range(*entry.span())))


def is_password(name: str) -> bool:
    """People choose passwords, whereas a machine makes keys."""
    return any(word in name.lower() for word in ("pass", "pwd"))


def _origins(lines: list[Line]) -> set[int]:
    return {origin for line in lines for origin in line.origins}


def _secrets_of(entry: re.Match[str]) -> Iterator[Secret]:
    if entry["name"]:
        yield from _secrets_in_value(entry)
        start, end = entry.span("remark")
    else:
        start, end = entry.span()
    if not _is_plain_remark(entry.string[start:end].strip(" \t\r\ufeff")):
        yield Secret((start, end), is_sure=False, is_password=True)


def _value_group(entry: re.Match[str]) -> str:
    return next(group for group in ("double", "single", "bare") if entry[group] is not None)


def _secrets_in_value(entry: re.Match[str]) -> Iterator[Secret]:
    name, group = entry["name"].lower(), _value_group(entry)
    address = re.compile(_ADDRESS).fullmatch(entry.string, *entry.span(group))
    is_named_secret = is_secret_variable(name)
    if address and (not is_named_secret or name.endswith(("url", "uri", "dsn"))):
        yield from _secrets_in_address(address, is_named_secret)
    elif entry[group] and (is_named_secret or not _is_plain_value(name, entry[group])):
        is_sure = is_named_secret or re.search(_SURE_SIGNS, entry[group]) is not None
        yield Secret(entry.span(group), is_sure, is_password(name))


def _secrets_in_address(address: re.Match[str], is_named_secret: bool) -> Iterator[Secret]:
    if address["password"]:
        yield Secret(address.span("password"), is_sure=True, is_password=True)
    if address["user"]:  # A user with no password may be a token.
        yield Secret(address.span("user"), is_named_secret, is_password=True)
    # After a colon that starts no port, the rest holds a password with a slash in it.
    if address["rest"].startswith(":") or not _is_plain_text(address["rest"]):
        yield Secret(address.span("rest"), is_named_secret, is_password=True)


def _is_plain_value(name: str, value: str) -> bool:
    if re.fullmatch(_SIMPLE_VALUE, value):
        return True
    if re.search(_DOUBTFUL_NAME, name) or re.fullmatch(_VERSIONED_WORD, value) or len(value.split()) > _MAX_WORDS:
        return False
    return "\n" not in value and not re.search(r"[!#%&^]|:.*@", value) and _is_plain_text(value)


def _is_plain_remark(text: str) -> bool:
    if not text:
        return True
    return text.startswith("#") and (re.fullmatch(_SIMPLE_REMARK, text) is not None or _is_plain_text(text))


def _is_plain_text(text: str) -> bool:
    """Whether the text is made of words and short numbers, as a model's name, a path or a sentence is."""
    pieces = re.findall(r"[^\W_]+", text)
    if not all(re.fullmatch(f"{_WORD}|{_SHORT_CODE}|{_VERSIONED_WORD}", piece) for piece in pieces):
        return False
    return not re.search(_NAMES_PASSWORD, text.lower()) and not re.search(r"://\S*@", text)
