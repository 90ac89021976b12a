"""A line of text in a pipe, which knows where each of its characters came from."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

ADDED = -1  # This is the origin of a character that a filter wrote.


class Line:
    def __init__(self, text: str, origins: Sequence[int] | None = None) -> None:
        self.text = text
        self.origins = origins or [ADDED] * len(text)  # Each is a position in the text that the pipe started with.

    def part(self, start: int, end: int | None = None) -> Line:
        return Line(self.text[start:end], self.origins[start:end])

    def split(self, separator: str) -> list[Line]:
        parts, start = [], 0
        for text in self.text.split(separator):
            parts.append(self.part(start, start + len(text)))
            start += len(text) + len(separator)
        return parts


def lines_of(text: str) -> list[Line]:
    if not text:
        return []
    text = text.removesuffix("\n")
    return Line(text, range(len(text))).split("\n")


def joined(parts: Iterable[Line], separator: str = "") -> Line:
    pieces: list[Line] = []
    for part in parts:
        if pieces:
            pieces.append(Line(separator))
        pieces.append(part)
    return Line("".join(piece.text for piece in pieces), [origin for piece in pieces for origin in piece.origins])
