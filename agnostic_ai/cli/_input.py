"""Standard input, which the outbox may need as well as the command."""

from __future__ import annotations

import sys
from functools import lru_cache
from typing import TextIO

from agnostic_ai.base.errors import bad_input

MAX_BYTES = 64 * 2**20


def is_piped() -> bool:
    return sys.stdin is not None and not sys.stdin.isatty()


def read_input() -> bytes:
    """All of standard input. It is read once, and each later call gives the same bytes."""
    if sys.stdin is None:
        return b""
    return _bytes_of(sys.stdin)


@lru_cache(maxsize=1)
def _bytes_of(stream: TextIO) -> bytes:
    data = stream.buffer.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise bad_input("standard input is over 64 MiB", "sum up, and name the files that hold the rest")
    return data
