"""Keeps records in a private temporary folder, where no checkout can put one and `--check` leaves no trace."""

from __future__ import annotations

import marshal
import os
import stat
import sys

from agnostic_ai import __version__
from agnostic_ai.shortcut.questions import digest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # The answers by question, the printed text as (stream name, text), and the exit status.
    Record = tuple[dict[tuple[Any, ...], Any], list[tuple[str, str]], int]

FORMAT = 1
KEPT_RECORDS = 64


def record_name(arguments: list[str]) -> str:
    """Stands for what a run is given without asking."""
    streams = [(stream.isatty(), stream.encoding) for stream in (sys.stdout, sys.stderr)]
    program = FORMAT, __version__, __file__, sys.version, sys.path, sys.getfilesystemencoding()
    return digest(ascii((program, arguments, os.getcwd(), streams)).encode()).hex()[:32]


def read_record(name: str) -> Record | None:
    try:
        if not _is_private(folder := _folder()):
            return None
        with open(os.path.join(folder, name), "rb") as file:
            checksum, data = file.read(32), file.read()
    except OSError:
        return None
    record: Record | None = marshal.loads(data) if digest(data) == checksum else None
    return record


def last_written(name: str) -> int:
    try:
        return os.stat(os.path.join(_folder(), name)).st_ctime_ns
    except OSError:
        return 0


def write_record(name: str, record: Record | None) -> None:
    """None stands for a run that cannot be repeated, of which only the time is kept."""
    from agnostic_ai.base.files import write_atomic

    os.makedirs(folder := _folder(), 0o700, exist_ok=True)
    if not _is_private(folder):
        return
    data = marshal.dumps(record)
    write_atomic(os.path.join(folder, name), digest(data) + data, 0o600)
    with os.scandir(folder) as entries:
        for entry in sorted(entries, key=lambda entry: entry.stat().st_mtime)[:-KEPT_RECORDS]:
            os.unlink(entry)


def _folder() -> str:
    base = os.environ.get("XDG_RUNTIME_DIR") or os.environ.get("TMPDIR") or "/tmp"
    return os.path.join(base, f"agnostic-ai-{os.getuid()}")


def _is_private(folder: str) -> bool:
    status = os.lstat(folder)
    return stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid() and not status.st_mode & 0o077
