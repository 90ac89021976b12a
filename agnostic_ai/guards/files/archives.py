"""The files that unpacking an archive would overwrite. Only an archive that lies on the disk now can be read."""

from __future__ import annotations

import os
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO

from agnostic_ai.guards.command import Command, CommandOptions, is_known, position_of, words_after
from agnostic_ai.guards.effects import tar_options

MAX_MEMBERS = 2000
MAX_BYTES = 20_000_000  # A tar archive is read this far, and a larger file is taken to differ.
_TAR_SPARES = "k O keep-old-files skip-old-files keep-newer-files backup to-stdout to-command transform xform"


@lru_cache  # Several rules ask for a command's effects.
def overwritten_by_tar(tar: Command) -> list[str]:
    options = tar_options(tar)
    archive, folder = _tar_archive(tar, options), tar.path(options.last("C directory"))
    strip = options.last("strip-components") or "0"
    if options.has_exactly(_TAR_SPARES) or not strip.isdecimal() or not _is_readable(tar, archive, folder):
        return []
    import tarfile
    import zlib

    files = []
    with suppress(OSError, EOFError, ValueError, tarfile.TarError, zlib.error), tarfile.open(archive) as opened:
        for member in islice(opened, MAX_MEMBERS):
            is_wanted = member.isfile() and _is_picked(member.name, options.operands, options.values("exclude"))
            file = _place(folder, member.name, int(strip))
            if is_wanted and _differs(file, member.size, opened.extractfile(member)):
                files.append(file)
            if member.offset_data + member.size > MAX_BYTES:
                break
    return files


@lru_cache
def overwritten_by_unzip(unzip: Command) -> list[str]:
    """Without `-o`, unzip asks about each file, and nobody answers."""
    options = CommandOptions(unzip.arguments[: position_of(unzip.arguments, ["-x"])], "d P")
    archive = unzip.path(options.first_operand)
    folder = unzip.path(CommandOptions(unzip.arguments, "d P").last("d"))
    if not options.has("o") or options.has("B c f j l p t u v") or not _is_readable(unzip, archive, folder):
        return []
    import zipfile
    import zlib

    files = []
    with (
        suppress(OSError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error),
        zipfile.ZipFile(archive) as opened,
    ):
        for member in opened.infolist()[:MAX_MEMBERS]:
            is_wanted = _is_picked(member.filename, options.operands[1:], words_after("-x", unzip.arguments))
            file = _place(folder, member.filename, 0)
            if is_wanted and os.path.isfile(file) and _differs(file, member.file_size, opened.open(member)):
                files.append(file)
    return files


def _tar_archive(tar: Command, options: CommandOptions) -> str:
    """The archive comes by a flag, by a redirect, or through a program that only prints or inflates it."""
    name = options.last("f file")
    if name not in ("", "-"):
        return tar.path(name)
    for command in (tar, *tar.sources[:1]):
        words = [word for operator, word in command.redirects if operator == "<"]
        if command.name in ("cat", "zcat", "gunzip", "gzip", "bzcat", "xzcat"):
            words += CommandOptions(command.arguments).operands
        if words:
            return command.path(words[0])
    return ""


def _is_readable(command: Command, archive: str, folder: str) -> bool:
    """As with a copied folder, only the working folder counts, since installing over an older version is everyday."""
    if command.is_remote or not is_known(archive + folder):
        return False
    return Path(folder).is_relative_to(command.cwd) and os.path.isdir(folder) and os.path.isfile(archive)


def _place(folder: str, name: str, strip: int) -> str:
    """Both programs drop a slash at the start of a name, and never follow `..` out of the folder."""
    parts = [part for part in name.split("/") if part]
    if ".." in parts:
        return ""
    return os.path.normpath(os.path.join(folder, *parts[strip:]))


def _is_picked(name: str, wanted: list[str], excluded: list[str]) -> bool:
    path = PurePosixPath(name)
    spellings = [str(each) for each in (path, *path.parents)]
    if any(fnmatchcase(spelling, _plain(pattern)) for pattern in excluded for spelling in (*spellings, *path.parts)):
        return False
    return not wanted or any(fnmatchcase(spelling, _plain(pattern)) for pattern in wanted for spelling in spellings)


def _plain(pattern: str) -> str:
    return str(PurePosixPath(pattern))


def _differs(file: str, size: int, content: IO[bytes] | None) -> bool:
    if content is None or not os.path.isfile(file):
        return False
    return size != os.path.getsize(file) or size > MAX_BYTES or content.read() != Path(file).read_bytes()
