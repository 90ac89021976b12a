"""The env files that a search of a folder meets, and the pipes that leave their lines out."""

from __future__ import annotations

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.guards.command import Command, CommandOptions
from agnostic_ai.guards.effects import search_options, searched_paths
from agnostic_ai.guards.files.env_settings import EnvFile
from agnostic_ai.guards.rules.destruction import is_rebuilt

MAX_DEPTH, MAX_FOLDERS = 2, 100  # This reaches a monorepo's `apps/api/.env`, and keeps the hook quick.
_SHOWS_CONTEXT = "A B C context after-context before-context 1 2 3 4 5 6 7 8 9"


def leaves_out_env_files(source: Command, search: Command) -> bool:
    """Whether the pipe is like `grep -r KEY . | grep -v .env`."""
    options = search_options(search)
    dropped = options.first_operand.replace("\\", "").split("|")
    return _names_each_file(source) and options.has_exactly("v") and ".env" in dropped


def keeps_only_places(source: Command, cut: Command) -> bool:
    """Whether the pipe is like `grep -rn KEY . | cut -d: -f1,2`, which keeps the names of files and line numbers."""
    given, options = search_options(source), CommandOptions(cut.arguments, "d f")
    if given.has_exactly(_SHOWS_CONTEXT) or options.last("d") != ":" or options.has("complement"):
        return False
    has_names, has_numbers = _names_each_file(source), given.has_exactly("n line-number")
    if options.last("f") == "1":
        return has_names or has_numbers
    return options.last("f") in ("1,2", "1-2", "-2") and has_names and has_numbers


def _names_each_file(search: Command) -> bool:
    options = search_options(search)
    if not search.name.endswith("grep") or not options.has_exactly("r R") or options.has_exactly("h no-filename"):
        return False
    return all(os.path.isdir(search.path(word)) for word in searched_paths(options))


def env_files_hit(command: Command, folder: str) -> Iterator[str]:
    """The env files near the top of the folder, in which a recursive grep would find a secret."""
    if command.is_remote:
        return
    options = search_options(command)
    for file in env_files_beneath(command.path(folder), options.values("exclude-dir")):
        name = os.path.basename(file)
        is_excluded = any(fnmatchcase(name, glob) for glob in options.values("exclude"))
        if is_included(name, options) and not is_excluded and finds_secret(command, file):
            yield file


def finds_secret(search: Command, path: str) -> bool:
    from agnostic_ai.guards.shells.grep import found_lines

    file = EnvFile(path)
    return file.has_sure_secret_in(found_lines(search, file.lines, may_guess=True) or [])


def is_included(name: str, options: CommandOptions) -> bool:
    """Whether a search looks in a file of this name, as far as `--include` decides."""
    return any(fnmatchcase(name, glob) for glob in options.values("include") or ["*"])


def env_files_beneath(top: str, excluded: list[str], depth: int = MAX_DEPTH) -> Iterator[str]:
    """The search goes level by level, so that its limit leaves out the deepest folders."""
    waiting = [(top, 0)]
    for folder, level in islice(waiting, MAX_FOLDERS):  # The list grows as it is read.
        _, folders, files = next(os.walk(folder), ("", [], []))
        yield from (os.path.join(folder, name) for name in sorted(files) if is_env_file(name))
        if level < min(depth, MAX_DEPTH):
            searched = (name for name in sorted(folders) if not _is_left_out(name, excluded))
            waiting += [(os.path.join(folder, name), level + 1) for name in searched]


def _is_left_out(folder: str, excluded: list[str]) -> bool:
    return folder.startswith(".") or is_rebuilt(folder, "") or any(fnmatchcase(folder, glob) for glob in excluded)
