"""The very files that `find` would hand on. `find` itself is asked, with its one action turned into `-print`."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath

from agnostic_ai.guards.command import Command, CommandOptions, is_known, names, position_of
from agnostic_ai.guards.files.lone_files import is_litter
from agnostic_ai.guards.shells.batches import ACTION_ENDS, starts_and_expression

MAX_SECONDS = 2
MAX_FILES = 500
# Only these words are passed on. None of them writes a file or starts a program.
_PLAIN = names("( ) ! -not -o -or -a -and -prune -empty -depth -xdev -mount")
_VALUED = names(
    "-name -iname -path -ipath -wholename -regex -iregex -regextype -type -maxdepth -mindepth"
    " -mtime -mmin -atime -amin -ctime -cmin -newer -newermt -size -user -group -perm"
)
_ACTIONS = ("-delete", "-exec", "-execdir")


@lru_cache  # The walk lists an `rm` for each folder and pattern of one `find`.
def files_acted_on(find: Command, root: str) -> list[str] | None:
    """The files and folders, less litter and what is built. None if they cannot be told, or may lie elsewhere."""
    starts, expression = starts_and_expression(find.arguments)
    tops = [PurePath(find.path(start)) for start in starts]
    is_inside = all(top.is_relative_to(root) and ".git" not in top.parts for top in tops)
    if os.name == "nt" or find.written != find.words or not is_inside or not is_known("".join(find.words)):
        return None
    try:
        question = ["find", *starts, *_harmless_tests(expression)]
        answer = subprocess.run(question, cwd=find.cwd, capture_output=True, check=True, timeout=MAX_SECONDS)
    except (ValueError, OSError, subprocess.SubprocessError):
        return None
    paths = [path for path in map(find.path, os.fsdecode(answer.stdout).splitlines()) if not is_litter(path, root)]
    if not _takes_full_folders(find):
        paths = [path for path in paths if not os.path.isdir(path)]
    return paths if len(paths) <= MAX_FILES else None


def _harmless_tests(words: list[str]) -> list[str]:
    """Raises ValueError if a word is not known, or if one action may decide whether another runs."""
    actions = [word for word in words if word in _ACTIONS]
    if len(actions) > 1:
        raise ValueError("there are several actions")
    tests = ["-depth"] if "-delete" in actions else []  # `-delete` implies it, and so `-prune` spares nothing.
    rest = iter(words)
    for word in rest:
        if word in _PLAIN:
            tests.append(word)
        elif word in _VALUED:
            tests += [word, next(rest, "")]
        elif word in ("-print", "-print0"):
            tests.append("-true" if actions else "-print")
        elif word in _ACTIONS:
            _skip_action(word, rest)
            tests.append("-print")
        else:
            raise ValueError("a word is not known")
    return tests


def _skip_action(action: str, rest: Iterator[str]) -> None:
    if action == "-delete":
        return
    for word in rest:
        if word in ACTION_ENDS:
            return


def _takes_full_folders(find: Command) -> bool:
    """`-delete` and a plain `-exec rm` fail on a folder that still has files."""
    if "-delete" in find.arguments:
        return False
    if "rm" not in find.arguments:
        return True
    rest = find.arguments[find.arguments.index("rm") :]
    return CommandOptions(rest[: position_of(rest, ACTION_ENDS)]).has("r R recursive")
