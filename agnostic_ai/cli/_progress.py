"""Progress on stderr, for work that takes long enough to wonder about."""

from __future__ import annotations

import sys
import time


class ProgressLine:
    def __init__(self, quiet_for: float = 1.0) -> None:
        self._quiet_for = quiet_for
        self._next: float | None = None  # None between two pieces of work
        self._is_shown = False

    def __call__(self, doing: str, done: int, total: int) -> None:
        now, is_last, on_terminal = time.monotonic(), done == total, sys.stderr.isatty()
        if self._next is None:
            self._next, self._is_shown = now + self._quiet_for, False
        if now >= self._next or (is_last and self._is_shown):
            self._next, self._is_shown = now + (0.2 if on_terminal else 5), True
            print(f"{doing}: {done:,} of {total:,}", end="\r" if on_terminal and not is_last else "\n", file=sys.stderr)
        if is_last:
            self._next = None
