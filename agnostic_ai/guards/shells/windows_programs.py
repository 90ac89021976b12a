"""cmd's own commands and Windows' file programs, each as the POSIX command that does the same to files."""

from __future__ import annotations

import os
import re
from collections.abc import Callable

from agnostic_ai.guards.command import SOME, UNKNOWN, program_name
from agnostic_ai.guards.files.windows import from_windows, from_windows_if_path

_SWITCHES = r"(?i)(/-?[a-z?](:[^/]*)?)+|/[a-z]{2,8}(:.*)?"
# With `/m` and `/c`, a search prints only the files' names, or a count.
_SEARCH_FLAGS = {"i": "-i", "v": "-v", "x": "-x", "m": "-l", "c": "-l"}


class _Arguments:
    def __init__(self, words: list[str]) -> None:
        self.words = words
        self.switches: list[str] = []
        self.operands: list[str] = []
        for word in words:
            if re.fullmatch(_SWITCHES, word):
                self.switches += word.lower().split("/")[1:]
            else:
                self.operands.append(word)
        self.paths = [from_windows(word) for word in self.operands]


def as_posix_program(words: list[str]) -> list[str]:
    """The words of a program that PowerShell or cmd starts."""
    name = program_name(words[0])
    if name in _PROGRAMS:
        return _PROGRAMS[name](_Arguments(words[1:]))
    if name in ("cmd", "powershell", "pwsh"):  # These read their arguments themselves.
        return words
    return [from_windows_if_path(word) for word in words]


def as_posix_builtin(words: list[str]) -> list[str]:
    """The words of a command in cmd, which may be one of its own."""
    if translate := _BUILTINS.get(words[0].lower()):
        return translate(_Arguments(words[1:]))
    return as_posix_program(words)


def _remove_folder(arguments: _Arguments) -> list[str]:
    if "s" in arguments.switches:
        return ["rm", "-r", "--", *arguments.paths]
    return ["rmdir", "--", *arguments.paths]


def _delete(arguments: _Arguments) -> list[str]:
    if "s" in arguments.switches:
        return ["rm", "-r", "--", *map(_at_any_depth, arguments.paths)]
    return ["rm", "--", *arguments.paths]


def _at_any_depth(path: str) -> str:
    """`del /s logs\\*.tmp` takes only those files, in every folder beneath."""
    name = os.path.basename(path)
    if "*" in name and name.strip("*."):
        return _in_every_folder(path)
    return path


def _in_every_folder(path: str) -> str:
    folder, name = os.path.split(path)
    if "*" not in name:  # A file that is named stays so, and is judged even if it is missing here.
        return path
    return os.path.join(folder, SOME, name)


def _rename(arguments: _Arguments) -> list[str]:
    if len(arguments.paths) != 2:
        return ["mv"]
    old, name = arguments.paths
    return ["mv", "-n", "--", old, os.path.join(os.path.dirname(old), name)]


def _change_folder(arguments: _Arguments) -> list[str]:
    if not arguments.paths:
        return ["pwd"]
    return ["cd", "--", " ".join(arguments.paths)]


def _find(arguments: _Arguments) -> list[str]:
    return _search(arguments, ["-F"], arguments.operands[:1], arguments.paths[1:])


def _findstr(arguments: _Arguments) -> list[str]:
    """A phrase is plain text. Otherwise each word of the first operand is a pattern of its own."""
    patterns, arguments = _split_phrases(arguments)
    letters, files = _letters(arguments), arguments.paths
    is_plain = "l" in letters or (bool(patterns) and "r" not in letters)
    if any(switch.startswith("g:") for switch in arguments.switches):  # A file holds the patterns.
        patterns = [UNKNOWN]
    elif not patterns:
        patterns, files = "".join(arguments.operands[:1]).split(), files[1:]
    if "s" in letters:
        files = [_in_every_folder(file) for file in files]
    if is_plain:
        patterns = [re.sub(r"[.*^$[\\]", r"\\\g<0>", pattern) for pattern in patterns]
    if "b" in letters:
        patterns = ["^" + pattern.removeprefix("^") for pattern in patterns]
    if "e" in letters:
        patterns = [pattern + "$" for pattern in patterns]
    return _search(arguments, [], patterns, files)


def _split_phrases(arguments: _Arguments) -> tuple[list[str], _Arguments]:
    """The texts of `/c:`, and the other arguments. Switches may be joined to it, as in `/i/c:` and `/ic:`."""
    phrases, others = [], []
    for word in arguments.words:
        if found := re.fullmatch(r"(?is)/([a-z/]*)c:(.*)", word):
            phrases.append(found[2])
            others += [f"/{letter}" for letter in found[1].replace("/", "")]
        else:
            others.append(word)
    return phrases, _Arguments(others)


def _letters(arguments: _Arguments) -> str:
    """The switches of a search may be joined, as in `/si`."""
    return "".join(switch for switch in arguments.switches if switch.isalpha() and not switch.startswith("off"))


def _search(arguments: _Arguments, flags: list[str], patterns: list[str], files: list[str]) -> list[str]:
    words = ["grep", *flags, *(_SEARCH_FLAGS[letter] for letter in _letters(arguments) if letter in _SEARCH_FLAGS)]
    for pattern in patterns:
        words += ["-e", pattern]
    return [*words, "--", *files]


def _robocopy(arguments: _Arguments) -> list[str]:
    if "l" in arguments.switches or len(arguments.paths) < 2:
        return ["robocopy"]
    source, destination = arguments.paths[:2]
    if {"mir", "purge"}.isdisjoint(arguments.switches):
        return ["rsync", "-r", "--", source + "/", destination + "/"]
    return ["rsync", "-r", "--delete", "--", source + "/", destination + "/"]


def _plainly(*start: str) -> Callable[[_Arguments], list[str]]:
    return lambda arguments: [*start, "--", *arguments.paths]


_PROGRAMS: dict[str, Callable[[_Arguments], list[str]]] = {
    "findstr": _findstr,
    "robocopy": _robocopy,
    "xcopy": _plainly("cp", "-r"),
}
_BUILTINS: dict[str, Callable[[_Arguments], list[str]]] = {
    **dict.fromkeys(("rd", "rmdir"), _remove_folder),
    **dict.fromkeys(("del", "erase"), _delete),
    **dict.fromkeys(("ren", "rename"), _rename),
    **dict.fromkeys(("cd", "chdir"), _change_folder),
    **dict.fromkeys(("type", "more"), _plainly("cat")),
    "pushd": _plainly("pushd"),
    "copy": _plainly("cp", "-r"),
    "move": _plainly("mv"),
    "find": _find,
}
