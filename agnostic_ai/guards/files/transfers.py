"""Which files a copy, a move or an archive really keeps, and where."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from filecmp import cmp
from functools import lru_cache
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple

from agnostic_ai.guards.command import (
    MISSING_FOLDER,
    SOME,
    UNKNOWN,
    Command,
    CommandOptions,
    is_known,
    names_host,
    position_of,
)
from agnostic_ai.guards.effects import COPIERS, copy_options, tar_options, zip_options
from agnostic_ai.guards.files.copies import MAX_FILES, arrivals, globbed
from agnostic_ai.guards.rules.destruction import is_rebuilt

MAX_FOLDERS = 200  # This many folders are searched for what a copy leaves out.
_RECURSION = {"cp": "r R a recursive archive", "rsync": "r a recursive archive", "scp": "r", "zip": "r R recurse-paths"}


class Transfer(NamedTuple):
    original: str  # The disk has the file or folder here now.
    place: str  # This is its copy, or the archive that holds it. It is UNKNOWN if the copy is out of sight.


@lru_cache  # Each source of `mv` is looked up for its copy, for clashes, and for the copies that it carries on.
def transfers(command: Command, word: str, root: str) -> list[Transfer]:
    """What becomes of each file or folder that one source of the command names."""
    if command.name not in COPIERS:
        return [Transfer(original, _archive(command)) for original in globbed(command, word)]
    destination = copy_options(command).operands[-1]
    if names_host(destination):
        return [Transfer(original, UNKNOWN) for original in globbed(command, word)]
    return [
        Transfer(command.path(original), command.path(arrival))
        for source in _sources(command, word, root)
        for original, arrival in arrivals(command, source, destination)
    ]


def all_transfers(copy: Command, root: str) -> list[Transfer]:
    return [transfer for word in copy_options(copy).operands[:-1] for transfer in transfers(copy, word, root)]


def _sources(command: Command, word: str, root: str) -> list[str]:
    from agnostic_ai.guards.shells.batches import find_behind

    is_each_alike = command.is_repeated or os.path.isdir(command.path(copy_options(command).operands[-1]))
    if is_each_alike and (find := find_behind(command, [word])) and "-execdir" not in find.arguments:
        from agnostic_ai.guards.rules.finds import files_acted_on

        if (files := files_acted_on(find, root)) is not None:
            return files
        if find.arguments == [word] and SOME in word:  # PowerShell's listing picks by this name alone.
            from agnostic_ai.guards.files.lone_files import picked_by_find

            return list(islice(picked_by_find(command.path(word)), MAX_FILES))
    if "*" in word:
        return globbed(command, word)
    return [word]


def _archive(command: Command) -> str:
    name = ""
    if command.name == "tar":
        name = tar_options(command).last("f file")
    elif command.name == "zip":
        name = zip_options(command).first_operand
    if name in ("", "-"):
        return UNKNOWN
    return command.path(name)


@lru_cache
def clashes(command: Command, root: str) -> list[Transfer]:
    """The files to which the command gives one name, although they differ. The last one to get it is not listed."""
    if command.name not in ("cp", "mv") or command.is_remote or copy_options(command).has("b backup parents"):
        return []
    latest: dict[str, Transfer] = {}
    found = []
    for transfer in all_transfers(command, root):
        before = latest.get(transfer.place)
        if before and is_one_file(transfer.place) and differ(before.original, transfer.original):
            found.append(before)
        latest[transfer.place] = transfer
    return found


def is_one_file(place: str) -> bool:
    """A place with a wildcard, as from `mv "$file" "old-$file"` in a loop, is another file in each round."""
    return is_known(place) and not any(mark in place for mark in ("*", "?", SOME))


def differ(one: str, other: str) -> bool:
    """Whether both are files, with different contents."""
    with suppress(OSError, ValueError):
        return os.path.isfile(one) and os.path.isfile(other) and not cmp(one, other, shallow=False)
    return False


@lru_cache
def will_fail(command: Command, root: str) -> bool:
    """Whether `cp` or `mv` seems bound to end with an error, so that what waits for it never runs."""
    if command.name not in ("cp", "mv"):
        return False
    if command.destination == MISSING_FOLDER:
        # In a loop each round has one source, which may take the name of the folder that was meant.
        parent = command.path(os.path.dirname(copy_options(command).operands[-1]))
        return not (command.is_repeated and os.path.isdir(parent))
    if command.is_repeated:
        return False
    sources = [path for word in copy_options(command).operands[:-1] for path in globbed(command, word)]
    if not _enters_folders(command) and any(map(os.path.isdir, sources)):
        return True
    return sys.platform == "linux" and bool(clashes(command, root))  # GNU's tools keep what they have just written.


def keeps(command: Command, transfer: Transfer, root: str) -> bool:
    """Whether the command, if it succeeds, leaves a copy that outlasts the original."""
    options = CommandOptions(command.arguments)
    if command.name in ("ln", "cp") and options.has("s symbolic symbolic-link"):
        return False
    if command.name == "rsync" and copy_options(command).has("n dry-run list-only"):
        return False
    if any(map(PurePath(transfer.original).match, _exclusions(command))):
        return False
    if os.path.isdir(transfer.original):
        return _enters_folders(command)
    if spares_what_is_there(command):
        is_taken = any(clash.place == transfer.place for clash in clashes(command, root))
        return not is_taken and not differ(transfer.original, transfer.place)
    return transfer not in clashes(command, root)


def spares_what_is_there(command: Command) -> bool:
    return command.name in COPIERS and copy_options(command).has("n no-clobber ignore-existing")


def _enters_folders(command: Command) -> bool:
    return command.name not in _RECURSION or CommandOptions(command.arguments).has(_RECURSION[command.name])


def left_out(command: Command, folder: str) -> list[str]:
    """The files and folders beneath the folder that the command excludes. Git's own and what is built do not count."""
    patterns = _exclusions(command)
    if not patterns:
        return []
    return list(islice(_matches_beneath(folder, patterns), MAX_FILES))


def _exclusions(command: Command) -> list[str]:
    """The patterns as `PurePath.match` takes them."""
    patterns = (word.removeprefix("./").strip("/") for word in _excluding_words(command))
    return [pattern for pattern in patterns if PurePath(pattern).parts]


def _excluding_words(command: Command) -> list[str]:
    if command.name == "tar":
        return tar_options(command).values("exclude")
    if command.name == "zip":
        return command.arguments[position_of(command.arguments, ["-x"]) + 1 :]
    if command.name in COPIERS and not copy_options(command).has("include"):  # An inclusion may win.
        return copy_options(command).values("exclude")
    return []


def _matches_beneath(top: str, patterns: list[str]) -> Iterator[str]:
    for folder, folders, files in islice(os.walk(top), MAX_FOLDERS):
        folders[:] = [name for name in folders if name != ".git" and not is_rebuilt(name, "")]
        excluded = [name for name in (*folders, *files) if any(map(PurePath(folder, name).match, patterns))]
        folders[:] = [name for name in folders if name not in excluded]
        yield from (os.path.join(folder, name) for name in excluded)
