"""Writes that survive a kill, and a lock between processes."""

from __future__ import annotations

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

TEMP_SUFFIX = ".agnostic-ai-tmp"


def read_bytes(path: Path | str) -> bytes | None:
    """The file's content, or None if there is no such file."""
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None


def write_atomic(path: Path | str, data: bytes, mode: int | None = None, *, durable: bool = False) -> None:
    """Replace a file in one step, keeping its mode unless one is given.

    `durable` also waits for the disk. Use it for content that cannot be generated again.
    """
    folder, name = os.path.split(path)
    temp = os.path.join(folder, f".{name[:100]}.{os.getpid()}{TEMP_SUFFIX}")
    if mode is None:
        with suppress(FileNotFoundError):
            mode = stat.S_IMODE(os.stat(path).st_mode)
    try:
        handle = _create(temp, 0o666 if mode is None else 0o600)
        try:
            rest = memoryview(data)
            while rest:
                rest = rest[os.write(handle, rest) :]
            if durable:
                os.fsync(handle)
        finally:
            os.close(handle)
        if mode is not None:
            os.chmod(temp, mode)
        os.replace(temp, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(temp)
        raise


def _create(path: str, mode: int) -> int:
    """Never opens what is already there, since that could be a link."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        return os.open(path, flags, mode)
    except FileExistsError:
        os.unlink(path)
        return os.open(path, flags, mode)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold an existing folder against our other processes. Not re-entrant; a kill releases it.

    The folder itself is locked where the system allows, so a run that changes nothing leaves no file behind.
    """
    handle = _lock_folder(folder)
    try:
        yield
    finally:
        os.close(handle)


def _stand_in(folder: Path) -> int:
    import hashlib
    import tempfile

    name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
    flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
    return os.open(os.path.join(tempfile.gettempdir(), f"agnostic-ai-{name}.lock"), flags, 0o600)


if sys.platform == "win32":

    def _lock_folder(folder: Path) -> int:
        import errno
        import msvcrt

        handle = _stand_in(folder)
        while True:
            try:
                msvcrt.locking(handle, msvcrt.LK_LOCK, 1)
                return handle
            except OSError as error:
                if error.errno != errno.EDEADLOCK:  # its way to say that ten seconds have passed
                    raise

else:

    def _lock_folder(folder: Path) -> int:
        import fcntl

        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX)
        except OSError:  # NFS locks only what is open for writing
            os.close(handle)
            handle = _stand_in(folder)
            fcntl.flock(handle, fcntl.LOCK_EX)
        return handle
