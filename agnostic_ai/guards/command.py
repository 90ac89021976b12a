"""One simple command, with its words expanded."""

from __future__ import annotations

import os
from collections.abc import Sequence

# Private-use characters stand for text that only running the command would give.
UNKNOWN = "\ue000"
DOWNLOAD = "\ue001"  # came from the network
SOME = "\ue002"  # a name that `find` or the like picked from a folder
WALKED = "\ue003"  # leads a list of files that `find` printed

_GNU_NAMES = ("grm", "gcp", "gmv", "gcat", "gdd", "gfind", "gxargs", "gtimeout", "ggrep", "gtar", "ghead", "gtail")


class Command:
    def __init__(self, words: Sequence[str], cwd: str, stdin: str = "", redirects: Sequence[tuple[str, str]] = ()):
        self.words, self.cwd, self.stdin, self.redirects = [_plain(word) for word in words], cwd, stdin, redirects
        self.name = program_name(words[0]) if words else ""
        self.arguments = self.words[1:]

    def __str__(self) -> str:
        return shown(" ".join(self.words))

    def path(self, word: str) -> str:
        """The word as an absolute path; it starts with UNKNOWN if the folder that it is in cannot be told."""
        word = _plain(word)
        return word if word.startswith((UNKNOWN, DOWNLOAD)) else os.path.normpath(os.path.join(self.cwd, word))


class CommandOptions:
    """Arguments read as getopt does: `-rf`, `-r -f`, `--force`, `--key=value`, in any order, until `--`."""

    def __init__(self, arguments: Sequence[str], valued: str = "", stop_at_operand: bool = False) -> None:
        """`valued` lists the flags that take a value, without their dashes."""
        self.flags: list[tuple[str, str]] = []
        self.operands: list[str] = []
        self.after_dashes: list[str] = []
        takes_value, words = valued.split(), iter(arguments)
        for word in words:
            if word == "--":
                self.after_dashes = list(words)
                self.operands += self.after_dashes
            elif word.startswith("--"):
                name, equals, value = word[2:].partition("=")
                self.flags.append((name, next(words, "") if name in takes_value and not equals else value))
            elif word.startswith("-") and word != "-":
                for end, letter in enumerate(word[1:], 2):
                    self.flags.append((letter, word[end:] or next(words, "") if letter in takes_value else ""))
                    if letter in takes_value:
                        break
            else:
                self.operands += [word, *words] if stop_at_operand else [word]

    def values(self, names: str) -> list[str]:
        """Of each flag with one of these names. A long one may be cut short, as in `--recur`."""
        wanted = names.split()
        return [
            value
            for flag, value in self.flags
            if flag in wanted or (len(flag) > 2 and any(name.startswith(flag) for name in wanted))
        ]

    def has(self, names: str) -> bool:
        return bool(self.values(names))


def _plain(word: str) -> str:
    return word.replace(WALKED, "").replace("\0", "")


def program_name(word: str) -> str:
    """`/usr/bin/python3.12` is `python`."""
    name = word.replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe")
    if name in _GNU_NAMES:
        return name[1:]
    plain = name.rstrip("0123456789.")
    return plain if plain in ("python", "pypy", "perl", "ruby", "php") else name


def is_known(text: str) -> bool:
    return UNKNOWN not in text and DOWNLOAD not in text


def shown(text: str) -> str:
    return text.replace(UNKNOWN, "...").replace(DOWNLOAD, "...").replace(SOME, "*")


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())
