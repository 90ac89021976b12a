"""What a run can ask of the system. A question is a tuple: its kind, then its arguments."""

from __future__ import annotations

import os
import stat
from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_CHUNK = 1 << 16


def digest(data: bytes) -> bytes:
    return sha256(data).digest()


def ask(question: tuple[Any, ...]) -> Any:
    """The answer as of now. A failure is an answer too."""
    try:
        return _ANSWERERS[question[0]](*question[1:])
    except OSError as error:
        return failure(error)


def failure(error: OSError) -> tuple[str, int | None]:
    return "error", error.errno


def _content(path: str) -> bytes | int:
    handle = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
    try:
        if not stat.S_ISREG(mode := os.fstat(handle).st_mode):
            return stat.S_IFMT(mode)
        hasher = sha256()
        while chunk := os.read(handle, _CHUNK):
            hasher.update(chunk)
        return hasher.digest()
    finally:
        os.close(handle)


def _listing(path: str) -> bytes:
    with os.scandir(path) as entries:
        kinds = sorted((entry.name, entry.is_symlink(), entry.is_dir(), entry.is_file()) for entry in entries)
    return digest(ascii(kinds).encode())


def _status(path: str, follow_links: bool, *fields: str) -> list[Any]:
    status = os.stat(path, follow_symlinks=follow_links)
    return [getattr(status, field) for field in fields]


def _variable(name: str) -> bytes:
    return digest(ascii(os.environ.get(name)).encode())  # a value may be a secret


def _git(folder: str, arguments: tuple[str, ...], options: tuple[tuple[str, Any], ...]) -> bytes:
    from pathlib import Path

    from agnostic_ai.base.git import Git

    return digest(Git(Path(folder)).run(*arguments, **dict(options)))


_ANSWERERS: dict[str, Callable[..., Any]] = {
    "content": _content,
    "listing": _listing,
    "status": _status,
    "readlink": os.readlink,
    "access": os.access,
    "variable": _variable,
    "git": _git,
}
