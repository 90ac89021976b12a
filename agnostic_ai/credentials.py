"""Recognises text that looks like a secret."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

REDACTED = "[redacted]"

# Patterns stay strings until they are needed: compiling them would slow every hook that imports this module.
_TOKEN = (
    r"\b(?:sk-(?=[\w-]{0,80}[\dA-Z])[\w-]{16,}|[sr]k_(?:live|test)_\w{16,}|whsec_\w{24,}|gh[pousr]_\w{20,}"
    r"|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[abeprs]-[\w-]{10,}|(?:AKIA|ASIA)[0-9A-Z]{16}|AIza[\w-]{30,}"
    r"|npm_[A-Za-z0-9]{30,}|hf_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{30,}|SG\.[\w-]{16,}\.[\w-]{16,}|ya29\.[\w-]{30,}"
    r"|(?<!-)eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]+|hooks\.slack\.com/services/T\w+/B\w+/\w{16,})"
)
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:(?!-----)[\s\S])*+-----END [A-Z ]*-----|(?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,})*)"
)
_URL_PASSWORD = r"://[^/\s:@]{0,200}:(?P<value>[^/\s@]{3,200})@"
_HEADER = r"(?i)\b(?:bearer|authorization[\"']?:\s*[\"']?(?:basic|token))\s+(?P<value>[\w.~+/=-]{16,})"
_SECRET_WORD = (
    r"(?:token|secret|passw(?:or)?d|passphrase|(?<=_)pass|(?:api|access|private|secret)[_ -]?key|credentials?)"
)
_ASSIGNMENT = (
    rf"(?P<name>(?i:{_SECRET_WORD}))[\"'`*]{{0,2}}(?P<sign>[ \t]{{0,8}}(?::=|=>|[=:])[ \t]{{0,8}}| is:? )"
    r"(?P<quote>[\"'`]?)(?P<value>[^\s\"'`,;]{6,})"
)
_PLACEHOLDER = (
    r"(?i)^[$<{%(\[*~/.]|^https?:|\.\.\.|…|xxxx|\*\*\*|example|placeholder|change_?me|redacted|dummy|^your"
    r"|^(?:pass(?:word|wd)?|secret|token|string|required|optional|undefined)$"
)
_CODE = r"[(\[{<]|^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+$|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^\w+://"
_WORDS = (
    r"[A-Za-z]+\d{0,3}(?:[-_/](?:[A-Za-z]+\d?|\d{1,2}))+|\d+[-_][a-z-]+|[\d.:/-]+[a-z]{0,5}|(?i:base64|sha256|oauth2)"
)
_SECRET_NAME = r"(?i)token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key|private[_-]?key|credential|authorization"


class Secret(NamedTuple):
    """Where a likely secret is. It never holds the value, so it is safe to print."""

    kind: str  # reads as "looks like a token"
    start: int
    end: int
    line: int


def find_secret(text: str) -> Secret | None:
    """The first likely secret in the text."""
    for start, end, kind in sorted(_spans(text)):
        return Secret(kind, start, end, text.count("\n", 0, start) + 1)
    return None


def redact(text: str) -> str:
    """The text with each likely secret replaced. Names and hosts around a value stay."""
    parts, position = [], 0
    for start, end, _ in sorted(_spans(text)):
        if start >= position:
            parts += [text[position:start], REDACTED]
        position = max(position, end)
    return "".join([*parts, text[position:]])


def is_secret_setting(name: str, value: str) -> bool:
    """Whether a literal environment or header value should have been a reference."""
    if find_secret(value):
        return True
    return bool(re.search(_SECRET_NAME, name)) and len(value) >= 8 and not value.startswith(("/", "~", ".", "http"))


def _spans(text: str) -> Iterator[tuple[int, int, str]]:
    for found in re.finditer(_TOKEN, text):
        yield *found.span(), "a token"
    for found in re.finditer(_PRIVATE_KEY, text) if "PRIVATE KEY" in text else ():
        yield *found.span(), "a private key"
    for found in re.finditer(_URL_PASSWORD, text) if "://" in text else ():
        if not re.search(_PLACEHOLDER, found["value"]):
            yield *found.span("value"), "a password in a URL"
    for found in re.finditer(_HEADER, text):
        if re.search(r"[\d=]", found["value"]) and not re.search(_PLACEHOLDER, found["value"]):
            yield *found.span("value"), "a token"
    for found in re.finditer(_ASSIGNMENT, text):
        if _is_literal_secret(found):
            yield *found.span("value"), "a password or key"


def _is_literal_secret(found: re.Match[str]) -> bool:
    """Tells `DB_PASSWORD=hunter2` from `token = read_token()` and from "the password is rotated"."""
    value = found["value"].rstrip(".)")
    if re.search(_PLACEHOLDER, value) or re.search(_CODE, value):
        return False
    if found["sign"] == "=" and found["name"].isupper():
        return not value.isdigit() or found["name"].startswith("PASS")
    if found["quote"] in ("'", '"') and found["name"].lower().startswith("pass") and "is" not in found["sign"]:
        return True
    is_words = re.fullmatch(_WORDS, value)
    return bool(re.search(r"\d", value) and re.search(r"[A-Za-z]", value)) and not is_words
