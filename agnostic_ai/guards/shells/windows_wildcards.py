"""The env files that a reader in PowerShell or cmd gets from a wildcard, or from a listing of a folder.

On Windows, `*` also matches a name that starts with a dot.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import pairwise, takewhile
from pathlib import PurePath

from agnostic_ai.guards.command import AS_TEXT, SOME, Command, CommandOptions
from agnostic_ai.guards.effects import read_paths
from agnostic_ai.guards.rules.searches import MAX_DEPTH, env_files_beneath, finds_secret
from agnostic_ai.guards.shells.batches import found_by
from agnostic_ai.guards.shells.line_filters import filtered, keeps_lines
from agnostic_ai.guards.shells.lines import Line


def reached_env_files(reader: Command, sources: list[Command]) -> list[str]:
    """`reader` is a `cat`, a `head` or a `grep`, and `sources` are the commands that its paths came from."""
    if sources and sources[0].name == "find":
        names = [os.path.basename(path).replace(SOME, "*") for path in read_paths(reader)]
        files = [file for file in _listed(reader, *sources) if _has_name(file, names)]
    else:
        files = [file for path in read_paths(reader) for file in _matching(path, depth=0)]
    excluded = CommandOptions(reader.arguments, "e").values("exclude")
    files = [file for file in files if not _has_name(file, excluded)]
    if reader.name == "grep":
        return [file for file in files if finds_secret(reader, file)]
    return files


def _listed(reader: Command, find: Command, *steps: Command) -> list[str]:
    """`find` is what Get-ChildItem was translated to, and `steps` are the filters after it."""
    tests = dict(pairwise(find.arguments))
    gives_names = "-print" in find.arguments or any(tuple(step.words) == AS_TEXT for step in steps)
    searches_names = gives_names and reader.name == "grep" and bool(reader.stdin_marks)
    if tests.get("-type") == "d" or searches_names:
        return []
    depth = tests.get("-maxdepth", "")
    limit = int(depth) if depth.isdecimal() else MAX_DEPTH
    files = [file for start in found_by(find) for file in _matching(find.path(start), limit)]
    excluded = [name for flag, name in pairwise(find.arguments) if flag == "-name"]
    lines = [Line(file) for file in files if not _has_name(file, excluded)]
    for step in steps:
        if step.name != "cat" and not keeps_lines(step):
            lines = filtered(step, lines) or []
    return [line.text for line in lines]


def _matching(pattern: str, depth: int) -> Iterator[str]:
    """The pattern's last part is also sought in `depth` levels of further folders, or in all after `SOME`."""
    if "*" not in pattern and "?" not in pattern:
        return
    parts = PurePath(pattern).parts
    fixed = list(takewhile(_is_fixed, parts))
    *folders, name = parts[len(fixed) :]
    if SOME in folders:
        folders, depth = folders[: folders.index(SOME)], depth or MAX_DEPTH
    top = os.path.join(*fixed or ["."])
    for file in env_files_beneath(top, [], depth=len(folders) + depth):
        *own_folders, own_name = PurePath(file).relative_to(top).parts
        if len(own_folders) >= len(folders) and all(map(_fits, [own_name, *own_folders], [name, *folders])):
            yield file


def _is_fixed(part: str) -> bool:
    return not any(mark in part for mark in ("*", "?", SOME))


def _has_name(file: str, patterns: list[str]) -> bool:
    return any(_fits(os.path.basename(file), pattern) for pattern in patterns)


def _fits(name: str, pattern: str) -> bool:
    return fnmatchcase(name.lower(), pattern.lower())
