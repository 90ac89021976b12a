"""Turns a transcript's lines into steps, and counts the lines that are damaged."""

from __future__ import annotations

from collections.abc import Callable

from agnostic_ai.sessions.reading.record_files import Record, parse_record
from agnostic_ai.sessions.steps import Step


class LineReader:
    def __init__(self, steps_of: Callable[[Record | None], list[Step]]) -> None:
        self.steps_of = steps_of
        self.damaged = 0

    def read(self, line: bytes) -> list[Step]:
        record = parse_record(line)
        if record is None and line.strip():
            self.damaged += 1
        return self.steps_of(record)

    def peek(self, line: bytes) -> list[Step]:
        """This counts no damage, since the line may also be read in its own turn."""
        return self.steps_of(parse_record(line))
