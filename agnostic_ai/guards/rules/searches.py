"""Which lines of an env file a search would show, and which of them hold secrets."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.guards.command import Command, CommandOptions
from agnostic_ai.guards.effects import search_options, searched_paths
from agnostic_ai.guards.files.secrets import start_of
from agnostic_ai.guards.rules.destruction import is_rebuilt
from agnostic_ai.guards.rules.exposure import is_secret_variable, names_secret

MAX_DEPTH, MAX_FOLDERS = 2, 100  # This reaches a monorepo's `apps/api/.env`, and keeps the hook quick.
_PLAIN_VALUE = r"|\d{1,5}|[a-z]{1,12}|True|False|https?://(localhost|127\.0\.0\.1)(:\d+)?/?"
_PLAIN_COMMENT = r"\s*|\s*#(?:[A-Za-z]{0,16}[^\w=:])*[A-Za-z]{0,16}"  # This has only short words.
_SHOWS_CONTEXT = "A B C context after-context before-context 1 2 3 4 5 6 7 8 9"


def shows_only_settings(command: Command, file: str) -> bool:
    """Whether the command searches the env file, and finds only lines like `PORT=3000`, comments, or nothing."""
    if command.is_remote or not is_env_file(os.path.basename(file)):
        return False
    from agnostic_ai.guards.shells.grep import as_search

    search = as_search(command)
    if not search.name.endswith(("grep", "rg")) or names_secret(search) or not _is_read_whole(file):
        return False
    lines = _found_lines(search, file)
    if lines is None or (not lines and (command.finds_new_settings or _may_be_misread(search))):
        return False
    return all(_is_plain_setting(line) or re.fullmatch(_PLAIN_COMMENT, line) for line in lines)


def _may_be_misread(search: Command) -> bool:
    """The value of an unknown flag is taken for the pattern. The real pattern then seems to be a missing file."""
    return not all(os.path.exists(search.path(word)) for word in search_options(search).operands[1:])


def _is_read_whole(file: str) -> bool:
    return os.path.isfile(file) and os.path.getsize(file) == len(start_of(file))


def filters_out_secrets(source: Command, search: Command) -> bool:
    """Whether the pipe is like `cat .env | grep PORT` or `grep -r KEY . | grep -v .env`."""
    if source.name == "cat" and source.arguments:
        return all(shows_only_settings(search, source.path(word)) for word in source.arguments)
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


def finds_secret(search: Command, file: str) -> bool:
    return any(map(_is_secret, _found_lines(search, file) or []))


def holds_secret(file: str) -> bool:
    return any(map(_is_secret, _lines_of(file)))


def is_included(name: str, options: CommandOptions) -> bool:
    """Whether a search looks in a file of this name, as far as `--include` decides."""
    return any(fnmatchcase(name, glob) for glob in options.values("include") or ["*"])


def secrets_read(command: Command, file: str) -> list[tuple[str, str]]:
    """The env file's names and values, but for plain settings. A simple search reads only those that it finds."""
    lines = None
    if command.name.endswith("grep"):
        lines = _found_lines(command, file)
    settings = (line for line in lines or _lines_of(file) if "=" in line and not _is_plain_setting(line))
    return [(name, value) for name, value in map(_name_and_value, settings) if value]


def env_files_beneath(top: str, excluded: list[str]) -> Iterator[str]:
    """The search goes level by level, so that its limit leaves out the deepest folders."""
    waiting = [(top, 0)]
    for folder, depth in islice(waiting, MAX_FOLDERS):  # The list grows as it is read.
        _, folders, files = next(os.walk(folder), ("", [], []))
        yield from (os.path.join(folder, name) for name in sorted(files) if is_env_file(name))
        if depth < MAX_DEPTH:
            searched = (name for name in sorted(folders) if not _is_left_out(name, excluded))
            waiting += [(os.path.join(folder, name), depth + 1) for name in searched]


def _is_left_out(folder: str, excluded: list[str]) -> bool:
    return folder.startswith(".") or is_rebuilt(folder, "") or any(fnmatchcase(folder, glob) for glob in excluded)


def _found_lines(command: Command, file: str) -> list[str] | None:
    """None if the search is too intricate to tell."""
    from agnostic_ai.guards.shells.grep import printed_lines

    lines = _lines_of(file)
    found = printed_lines(command, lines)
    if found and search_options(command).has_exactly("z null-data"):
        return lines  # The whole file is one record.
    return found


def _lines_of(file: str) -> list[str]:
    return start_of(file).decode(errors="replace").splitlines()


def _name_and_value(line: str) -> tuple[str, str]:
    name, _, value = line.lstrip("# \t").removeprefix("export ").partition("=")
    return name.strip(), value.strip().strip("\"'")


def _is_plain_setting(line: str) -> bool:
    name, value = _name_and_value(line)
    is_plain = re.fullmatch(_PLAIN_VALUE, value) is not None
    return "=" in line and is_plain and not is_secret_variable(name)


def _is_secret(line: str) -> bool:
    name, value = _name_and_value(line)
    has_password = re.search(r"://[^/@]*:[^/@]+@", value) is not None
    return has_password or (bool(value) and is_secret_variable(name))
