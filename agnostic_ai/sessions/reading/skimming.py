"""Reads what matters in a long transcript, from its end backwards, without parsing all of it.

The end is read whole. Before that, only lines whose start shows a request, summary, plan or edit are parsed. Further
back, only requests are looked for, until there are enough. The opening is always searched.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from itertools import compress, repeat
from typing import BinaryIO

from agnostic_ai.sessions.reading.record_files import BLOCK, blocks_backwards
from agnostic_ai.sessions.requests import is_substantial
from agnostic_ai.sessions.steps import Message, Step

WHOLE_BYTES, WHOLE_LINES = 2**20, 20  # The end is read whole until both amounts are reached.
SEARCHED_BYTES = 6 * 2**20
ENOUGH_REQUESTS = 12
LINE_START = 900  # A sign is looked for in this many bytes of a line.


def skim(
    file: BinaryIO, steps_of: Callable[[bytes], list[Step]], request_sign: bytes, work_sign: bytes
) -> tuple[list[Step], bool]:
    """The steps that were found, oldest first, and whether any line was passed over."""
    size = file.seek(0, os.SEEK_END)
    any_sign = b"|".join(filter(None, (request_sign, work_sign)))
    found: list[list[Step]] = []
    requests: set[object] = set()
    whole_lines = 0
    is_skimmed = False
    for end, lines in blocks_backwards(file):
        behind, start = size - end, end - sum(map(len, lines))
        if behind < WHOLE_BYTES or whole_lines < WHOLE_LINES:
            whole_lines += len(lines)
        else:
            is_skimmed = True
            lines = _showing(any_sign if behind < SEARCHED_BYTES or start < BLOCK else request_sign, lines)
        steps = [step for line in lines for step in steps_of(line)]
        found.append(steps)
        requests.update(_requests_in(steps))
        if len(requests) >= ENOUGH_REQUESTS and behind >= SEARCHED_BYTES and start > BLOCK:
            opening = _showing(any_sign, _opening(file))
            found.append([step for line in opening for step in steps_of(line)])
            break
    return [step for steps in reversed(found) for step in steps], is_skimmed


def _opening(file: BinaryIO) -> list[bytes]:
    file.seek(0)
    return file.read(BLOCK).split(b"\n")[:-1]


def _showing(sign: bytes, lines: list[bytes]) -> list[bytes]:
    # This runs for every line of a large file, so the loop is left to `map` and `compress`.
    return list(compress(lines, map(re.compile(sign).search, lines, repeat(0), repeat(LINE_START))))


def _requests_in(steps: list[Step]) -> Iterator[object]:
    """A key for each substantial request. One that the harness writes again has the same key each time."""
    for step in steps:
        if isinstance(step, Message) and step.role == "user" and is_substantial(step.text):
            yield (step.id, step.text) if step.id else object()
