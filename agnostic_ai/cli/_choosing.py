"""Lets a person at a terminal choose from a list."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence

from agnostic_ai.base.errors import InputError
from agnostic_ai.cli._console import error, paint


def can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def choose(title: str, lines: Mapping[str, str], usual: Sequence[str], name_of: Callable[[str], str]) -> list[str]:
    """The names that the person types, or the usual ones. `name_of` spells a typed name, and rejects a wrong one."""
    print(paint(title, "bold"))
    width = max(map(len, lines))
    for name, line in lines.items():
        mark = "*" if name in usual else " "
        print(f"  {mark} {name:<{width}}  {line}")
    while True:
        try:
            typed = input("Names, +NAME to add, -NAME to leave out, or Enter for those with a star: ")
        except EOFError:
            typed = ""
        try:
            return _chosen(typed.replace(",", " ").split(), usual, name_of)
        except InputError as wrong:
            error(str(wrong.problems[0]))


def _chosen(words: list[str], usual: Sequence[str], name_of: Callable[[str], str]) -> list[str]:
    named = [name_of(word) for word in words if word[0] not in "+-"]
    added = [name_of(word[1:]) for word in words if word[0] == "+"]
    removed = [name_of(word[1:]) for word in words if word[0] == "-"]
    return [name for name in dict.fromkeys([*(named or usual), *added]) if name not in removed]
