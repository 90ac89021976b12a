"""The files that git or a search would list for another command, as in `git ls-files -o | xargs rm`.

The command itself is never run. Git is asked the same question, but only if each flag is known to be harmless.
"""

from __future__ import annotations

import os
import posixpath
import re
from fnmatch import fnmatchcase
from itertools import islice, pairwise

from agnostic_ai.guards.command import Command, CommandOptions, names
from agnostic_ai.guards.effects import effects_of, search_options, searched_paths
from agnostic_ai.guards.files.worktree import ask
from agnostic_ai.guards.rules.destruction import BUILD_FOLDERS, is_rebuilt
from agnostic_ai.guards.rules.exposure import lists_matching_files
from agnostic_ai.guards.rules.git_commands import GitCall
from agnostic_ai.guards.rules.searches import env_files_beneath, is_included
from agnostic_ai.guards.shells.batches import found_by
from agnostic_ai.guards.shells.line_filters import filtered, keeps_lines
from agnostic_ai.guards.shells.lines import Line

MAX_FILES = 200  # This many files of one list are judged.
_MATCHING_FLAGS = names("l L i E F w I files-with-matches files-without-match ignore-case")
_SEARCH_FLAGS = _MATCHING_FLAGS | names("e n r R s Z 0 recursive null include exclude-dir")
_AGE_TESTS = names("-mtime -mmin -newer -newermt")
_UNTRACKED_MODES = ("-u", "-uall", "-unormal", "-uno")  # `git status` takes these, whose letters are no flags.
_GIT_FLAGS = {
    "ls-files": names("z o m c i others modified cached ignored exclude-standard directory full-name"),
    "diff": names("z name-only cached staged diff-filter relative"),
    "status": names("s porcelain short untracked-files ignored"),
    "grep": _MATCHING_FLAGS | names("z e untracked"),
}


def listed_files(sources: list[Command]) -> list[str]:
    """`sources` are a command that lists files, and the filters after it. There are no files if one is not known."""
    steps = [source for source in sources if not keeps_lines(source)]
    if not steps:
        return []
    lister, *filters = steps
    lines = [Line(name) for line in _listed_by(lister) for name in line.split("\0") if name]
    for command in filters:
        lines = _piped(command, lines)
    files = (line.text.strip('"') for line in lines if line.text and not is_rebuilt(line.text, ""))
    return list(islice(files, MAX_FILES))


def _piped(command: Command, lines: list[Line]) -> list[Line]:
    """A filter that names a file does not read the list. The list is split at NUL already, so `-z` changes nothing."""
    if any(effects_of(command)):
        return []
    words = [re.sub(r"^(-[a-zA-Z]*)z", r"\1", word) for word in command.words if word != "-z"]
    return filtered(Command(words, command.cwd), lines) or []


def _listed_by(command: Command) -> list[str]:
    if command.name == "git":
        return _listed_by_git(GitCall(command))
    if lists_matching_files(command):
        return _found_by_search(command)
    if command.name == "find":
        return _env_files_found(command)
    return []


def _env_files_found(find: Command) -> list[str]:
    """Of all that `find` lists when it does not pick by name, only the env files are sought."""
    tests = list(pairwise(find.arguments))
    if any(flag in _AGE_TESTS for flag, _ in tests):
        return []
    left_out = [pattern for flag, pattern in tests if flag in ("-name", "-iname", "-path")]
    depths = [int(number) for flag, number in tests if flag == "-maxdepth" and number.isdecimal()]
    files = []
    for start in found_by(find):
        top = find.path(start)
        for inner in (os.path.relpath(file, top) for file in env_files_beneath(top, [])):
            spellings = (posixpath.join(start, *inner.split(os.sep)), os.path.basename(inner))
            is_left_out = any(fnmatchcase(spelling, pattern) for spelling in spellings for pattern in left_out)
            is_too_deep = bool(depths) and inner.count(os.sep) >= depths[0]
            if not is_too_deep and not is_left_out:
                files.append(spellings[0])
    return files


def _listed_by_git(call: GitCall) -> list[str]:
    arguments = [word for word in call.outer.operands[1:] if word not in _UNTRACKED_MODES]
    flags = {flag for flag, _ in CommandOptions(arguments, "e").flags}
    if call.verb not in _GIT_FLAGS or not flags <= _GIT_FLAGS[call.verb]:
        return []
    if call.verb == "diff" and "name-only" not in flags:
        return []
    return ask(call.folder, *call.outer.operands, keeps_preferences=True) or []


def _found_by_search(search: Command) -> list[str]:
    options = search_options(search)
    flags = {flag for flag, _ in options.flags}
    patterns, places = options.values("e") or options.operands[:1], searched_paths(options)
    if not patterns or not flags <= _SEARCH_FLAGS:
        return []
    question = ["grep", "--no-index"]
    if search.name != "grep":
        question.append("-E")
    if not search.name.endswith("grep"):  # The newer tools leave out what git ignores.
        question.append("--exclude-standard")
    question += [f"-{flag}" if len(flag) == 1 else f"--{flag}" for flag in sorted(flags & _MATCHING_FLAGS)]
    question += [f"-e{pattern}" for pattern in patterns]
    left_out = [f":(glob,exclude)**/{folder}/**" for folder in (*BUILD_FOLDERS, *options.values("exclude-dir"))]
    files = ask(search.cwd, *question, "--", *(places or ["."]), *left_out) or []
    return [file for file in files if is_included(os.path.basename(file), options)]
