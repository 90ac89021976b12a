"""Values that remember how they were written."""

from __future__ import annotations


class WrittenFloat(float):
    """A number that remembers its spelling, since `1.10` may be a version."""

    spelling = ""

    def __str__(self) -> str:
        return self.spelling
