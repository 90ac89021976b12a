"""Tells a typo from a word that we simply do not know."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache


def squash(word: str) -> str:
    return "".join(char for char in word.lower() if char.isalnum())


def near_miss(word: str, valid: Iterable[str]) -> str | None:
    """The valid word that `word` is a slip for: case, punctuation and one edit (two in a long word)."""
    typed = squash(word)
    allowed = _allowed_edits(typed)
    close = [
        (_distance(typed, squash(other)), other) for other in valid if abs(len(squash(other)) - len(typed)) <= allowed
    ]
    distance, best = min(close, default=(allowed + 1, ""))
    return best if distance <= allowed else None


def _allowed_edits(word: str) -> int:
    if len(word) < 3:
        return 0
    if len(word) < 10:
        return 1
    return 2


def closest(word: str, valid: list[str]) -> str | None:
    """The valid word that `word` is a slip for, or else one that looks much like it."""
    from difflib import get_close_matches

    return near_miss(word, valid) or next(iter(get_close_matches(word, valid, 1, 0.7)), None)


def suggestion(word: str, valid: Iterable[str], otherwise: str = "") -> str:
    """A remedy for a word that is not among the valid ones. With no close word, it is `otherwise` or a list of all."""
    words = list(valid)
    if best := closest(word, words):
        return f"did you mean `{best}`?"
    return otherwise or f"use one of: {', '.join(words)}"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def some(names: Iterable[str], most: int = 3) -> str:
    listed = list(filter(None, names))
    return ", ".join(listed[:most]) + (f" and {len(listed) - most} more" if len(listed) > most else "")


@cache  # Hundreds of skills may have the same unknown keys.
def _distance(left: str, right: str) -> int:
    """Edit distance in which swapping two neighbours is one edit."""
    before: list[int] = []
    last = list(range(len(right) + 1))
    for i, a in enumerate(left, 1):
        row = [i]
        for j, b in enumerate(right, 1):
            cost = min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a != b))
            if i > 1 and j > 1 and a == right[j - 2] and b == left[i - 2]:
                cost = min(cost, before[j - 2] + 1)
            row.append(cost)
        before, last = last, row
    return last[-1]
