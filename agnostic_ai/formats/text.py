"""Bytes to text and back, whichever editor saved them."""

from __future__ import annotations

import codecs
from typing import NamedTuple

from agnostic_ai.base.errors import bad_input

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class Decoded(NamedTuple):
    """A file's exact text, and what it takes to save it the same way."""

    text: str
    encoding: str = "utf-8"
    mark: bytes = b""

    @property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def decode(data: bytes, file: str) -> Decoded:
    mark, encoding = next(((mark, name) for mark, name in _MARKS if data.startswith(mark)), (b"", _unmarked(data)))
    try:
        text = data[len(mark) :].decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{error.object[error.start]:02x} is not {encoding.upper()}, so the encoding is unknown"
        raise bad_input(cause, "save the file as UTF-8", file, line) from None
    if "\0" in text:
        raise bad_input("a NUL byte: this is not text", "save the file as UTF-8", file, line_at(text, text.index("\0")))
    return Decoded(text, encoding, mark)


def read_text(data: bytes, file: str) -> str:
    """The text with `\\n` line ends, for files that we only read."""
    return unix_lines(decode(data, file).text.lstrip("\ufeff").removesuffix("\x1a"))


def unix_lines(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _unmarked(data: bytes) -> str:
    """UTF-16 with no byte-order mark shows in the zero beside each ASCII letter."""
    if len(data) >= 4 and not len(data) % 2:
        if data[1] == data[3] == 0 and data[0] and data[2]:
            return "utf-16-le"
        if data[0] == data[2] == 0 and data[1] and data[3]:
            return "utf-16-be"
    return "utf-8"
