"""The env files that a search of a folder meets, and the pipes that leave their lines out."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.guards.command import Command, CommandOptions
from agnostic_ai.guards.effects import search_options, searched_paths
from agnostic_ai.guards.files.env_settings import EnvFile
from agnostic_ai.guards.files.secrets import secret_kind
from agnostic_ai.guards.rules.destruction import is_rebuilt
from agnostic_ai.guards.shells.lines import Line

MAX_DEPTH, MAX_FOLDERS = 2, 100  # This reaches a monorepo's `apps/api/.env`, and keeps the hook quick.
_SHOWS_CONTEXT = "A B C context after-context before-context 1 2 3 4 5 6 7 8 9"


def leaves_out_env_files(source: Command, search: Command) -> bool:
    """Whether the pipe is like `grep -r KEY . | grep -v .env` or `grep -r KEY . | grep src/`."""
    between = [step for step in search.sources if step is not source]
    if not _names_each_file(source) or not all(map(_keeps_whole_lines, between)):
        return False
    given, options = search_options(source), search_options(search)
    folders = searched_paths(given) or ["."]
    if _seeks_other_secrets(source, folders):
        return False
    if options.has_exactly("v") and ".env" in options.first_operand.replace("\\", "").split("|"):
        return True
    if given.has_exactly(f"{_SHOWS_CONTEXT} include o only-matching") or options.has_exactly(_SHOWS_CONTEXT):
        return False
    from agnostic_ai.guards.shells.grep import found_lines

    printed = [line for folder in folders for line in _printed_env_lines(source, folder)]
    return bool(printed) and found_lines(search, printed) == []


def _seeks_other_secrets(search: Command, folders: list[str]) -> bool:
    globs = (glob for glob in search_options(search).values("g glob iglob include") if not glob.startswith("!"))
    if any(secret_kind(search.path(glob)) and not is_env_file(glob) for glob in globs):
        return True
    return any(secret_kind(search.path(folder), is_tree=True) for folder in folders)


def _keeps_whole_lines(step: Command) -> bool:
    return step.name.endswith("grep") and not search_options(step).has_exactly("o only-matching")


def _printed_env_lines(search: Command, folder: str) -> Iterator[Line]:
    """The lines that a recursive grep prints of the env files in the folder, each after its file's name."""
    from agnostic_ai.guards.shells.grep import found_lines

    options = search_options(search)
    for file in env_files_hit(search, folder):
        name = os.path.relpath(file, search.path(folder)).replace(os.sep, "/")
        if searched_paths(options):
            name = posixpath.join(folder, name)
        lines = EnvFile(file).lines
        for line in found_lines(search, lines, may_guess=True) or []:
            if options.has_exactly("n line-number"):
                yield Line(f"{name}:{lines.index(line) + 1}:{line.text}")
            else:
                yield Line(f"{name}:{line.text}")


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
    is_recursive = search.name == "rg" or (search.name.endswith("grep") and options.has_exactly("r R"))
    if not is_recursive or options.has_exactly("h no-filename"):
        return False
    if search.name == "rg" and options.has_exactly("I p pretty heading"):
        return False
    return all(os.path.isdir(search.path(word)) for word in searched_paths(options))


def env_files_hit(command: Command, folder: str) -> Iterator[str]:
    """The env files near the top of the folder, in which a recursive search would find a secret."""
    if command.is_remote:
        return
    options = search_options(command)
    negated = _negated_globs(command)
    for file in env_files_beneath(command.path(folder), [*options.values("exclude-dir"), *negated]):
        name = os.path.basename(file)
        is_excluded = any(fnmatchcase(name, glob) for glob in (*options.values("exclude"), *negated))
        if is_included(name, options) and not is_excluded and finds_secret(command, file):
            yield file


def _negated_globs(search: Command) -> list[str]:
    """The names that ripgrep is told to leave out, as by `-g '!{.env,dist}'`."""
    if search.name != "rg":
        return []
    from agnostic_ai.model.globs import expand_braces

    negated = (glob[1:] for glob in search_options(search).values("g glob iglob") if glob.startswith("!"))
    return [name.removeprefix("**/") for glob in negated for name in expand_braces(glob)]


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
