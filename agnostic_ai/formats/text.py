"""Bytes to text and back, whichever editor saved them."""

import json
from typing import NamedTuple

from agnostic_ai.base.errors import bad_input


class Decoded(NamedTuple):
    """A file's exact text, and what it takes to save it the same way."""

    text: str
    encoding: str = "utf-8"

    @property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def encode(self, text: str) -> bytes:
        return text.encode(self.encoding)


def decode(data: bytes, file: str) -> Decoded:
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        cause = f"byte 0x{error.object[error.start]:02x} is not {error.encoding.upper()}, so the encoding is unknown"
        raise bad_input(cause, "save the file as UTF-8", file, line) from None
    if "\0" in text:
        raise bad_input("a NUL byte: this is not text", "save the file as UTF-8", file, line_at(text, text.index("\0")))
    return Decoded(text, encoding)


def read_text(data: bytes, file: str) -> str:
    """The text with `\\n` line ends, for files that we only read."""
    return unix_lines(decode(data, file).text.lstrip("\ufeff").removesuffix("\x1a"))


def unix_lines(text: str) -> str:
    if "\r" not in text:
        return text
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
