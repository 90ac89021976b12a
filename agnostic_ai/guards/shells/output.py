"""What a command would print, where that can be told without running it."""

from __future__ import annotations

import os
import re
from itertools import zip_longest
from pathlib import Path

from agnostic_ai.guards.command import (
    CONTAINER_TOOLS,
    DOWNLOAD,
    NOT_EMPTY,
    SOME,
    UNKNOWN,
    WALKED,
    Command,
    CommandOptions,
    is_known,
    names,
)
from agnostic_ai.guards.effects import effects_of
from agnostic_ai.guards.shells.batches import MAX_ITEMS, found_by

_DOWNLOADERS = names("curl wget fetch http https xh")
_NAME_FLAGS = names("1 a A r t")
_WITH_HIDDEN = "*\n.*"  # This stands for what `ls -A` prints in the working folder.
_FIELD = r"(%[-+ #0-9.]*[a-zA-Z])"
_NAME_EDITORS = names("sed gsed cut awk")
KEEP_LINES = names("cat tee sort uniq tac")


def output_of(command: Command) -> str:
    name, operands = command.name, CommandOptions(command.arguments).operands
    if name in _DOWNLOADERS or command.words[:2] == ["gh", "api"] or DOWNLOAD in command.stdin:
        return DOWNLOAD
    if name in CONTAINER_TOOLS:
        from agnostic_ai.guards.rules.containers import EVERY_CONTAINER, lists_every_container

        return EVERY_CONTAINER if lists_every_container(command) else UNKNOWN
    if name == "echo":
        return _echoed(command.arguments)
    if name == "printf" and operands:
        return _formatted(operands[0], operands[1:])
    if (paths := _printed_paths(command, operands)) is not None:
        return paths
    if name in KEEP_LINES and (name == "tee" or not operands):
        return command.stdin or UNKNOWN
    if (
        name in ("grep", "egrep")
        and command.stdin in ("*", _WITH_HIDDEN)
        and CommandOptions(command.arguments).has("v")
    ):
        return "*"  # All but a few of the files that `ls` lists are as good as all.
    if command.stdin.startswith(WALKED):  # A filter picks some of what `find` lists.
        return WALKED + "\n".join(map(_some_of, command.stdin[1:].split("\n")))
    if name in _NAME_EDITORS:
        return _edited_name(command)
    return UNKNOWN if name else ""


def _edited_name(command: Command) -> str:
    """What a filter makes of one known line, as in `$(echo "$file" | sed 's/ /-/')`."""
    text = command.stdin.removesuffix("\n")
    if not text or not text.isprintable() or "*" in text or any(effects_of(command)):
        return UNKNOWN
    from agnostic_ai.guards.shells.line_filters import filtered_text

    edited = filtered_text(command, text)
    return UNKNOWN if edited is None else edited


def _echoed(arguments: list[str]) -> str:
    if arguments[:1] in (["-e"], ["-n"]):
        arguments = arguments[1:]
    return " ".join(arguments).replace("\\n", "\n") + "\n"


def _formatted(form: str, values: list[str]) -> str:
    """`printf` uses its form again until no value is left. What a field such as `%02d` makes of one is not known."""
    first, *rest = re.split(_FIELD, form.replace("\\n", "\n").replace("\\0", "\0"))
    fields, texts = rest[::2], rest[1::2]
    if not fields:
        return first
    printed = ""
    for start in range(0, len(values) or 1, len(fields)):
        printed += first
        for field, value, text in zip_longest(fields, values[start : start + len(fields)], texts, fillvalue=""):
            printed += value if field in ("%s", "%b") else NOT_EMPTY
            printed += text
    return printed


def _printed_paths(command: Command, operands: list[str]) -> str | None:
    """The output of a command that prints paths, or None for any other."""
    name = command.name
    if name == "find":
        return WALKED + "\n".join(found_by(command))
    if name == "ls":
        return "\n".join(_listed(command, word) for word in operands or ["."])
    if name == "which" or command.words[:2] == ["command", "-v"]:
        return "\n".join(f"/usr/bin/{word}" for word in operands)
    if name == "pwd":
        return command.cwd
    if name == "mktemp":
        return os.path.join("/tmp", f"tmp.{UNKNOWN}")
    if command.words[:2] == ["git", "rev-parse"]:
        return _repository_path(command)
    return _changed_path(command, operands)


def _repository_path(rev_parse: Command) -> str | None:
    from agnostic_ai.base.git import Git

    git = Git(Path(rev_parse.cwd))
    words = [word for word in rev_parse.arguments[1:] if not word.startswith("--path-format=")]
    if words[:1] == ["--show-toplevel"]:
        return str(git.top or UNKNOWN)
    if words in (["--git-dir"], ["--absolute-git-dir"]):
        return str(git.git_dir or UNKNOWN)
    if words == ["--git-common-dir"]:
        return str(git.common_dir or UNKNOWN)
    return None


def _changed_path(command: Command, operands: list[str]) -> str | None:
    if command.name == "basename":
        from agnostic_ai.guards.shells.trims import base_name

        return base_name(command.arguments)
    if len(operands) != 1 or not is_known(operands[0]):
        return None
    if command.name == "dirname":
        return os.path.dirname(operands[0]) or "."
    if command.name in ("realpath", "readlink"):
        return command.path(operands[0])
    return None


def _listed(command: Command, word: str) -> str:
    path = command.path(word)
    if path == command.cwd:
        return _WITH_HIDDEN if CommandOptions(command.arguments).has("a A") else "*"
    if not os.path.isdir(path):
        return word
    return "\n".join(_names_in(command, path)) or SOME


def _names_in(ls: Command, folder: str) -> list[str]:
    """There are none if `ls` prints more than the names in one folder."""
    options = CommandOptions(ls.arguments)
    if ls.is_remote or len(options.operands) != 1 or any(flag not in _NAME_FLAGS for flag, _ in options.flags):
        return []
    _, folders, files = next(os.walk(folder), ("", [], []))
    found = [name for name in sorted([*folders, *files]) if options.has("a A") or not name.startswith(".")]
    return found[:MAX_ITEMS]


def _some_of(found: str) -> str:
    return found if SOME in found else f"{found}/{SOME}"
