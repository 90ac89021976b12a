"""Reads what matters in a long transcript, from its end backwards, without parsing all of it.

The end is read whole. Before that, only lines whose start shows a request, summary, plan or edit are parsed. Further
back, only requests are looked for, until there are enough. The opening is always searched.
"""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import compress, count, islice, repeat
from typing import BinaryIO

from agnostic_ai.sessions.reading.line_reader import LineReader
from agnostic_ai.sessions.reading.record_files import BLOCK, blocks_backwards
from agnostic_ai.sessions.requests import is_substantial, may_be_for_the_harness
from agnostic_ai.sessions.steps import Activity, Step, is_request, is_response

WHOLE_BYTES, WHOLE_LINES = 2**20, 20  # The end is read whole until both amounts are reached.
SEARCHED_BYTES = 6 * 2**20
ENOUGH_REQUESTS = 12
LINE_START = 900  # A sign is looked for in this many bytes of a line.
LINES_AHEAD = 20  # The model's response to a `/command` is looked for in this many lines.


def skim(file: BinaryIO, reader: LineReader, request_sign: bytes, work_sign: bytes) -> tuple[list[Step], bool]:
    """The steps that were found, oldest first, and whether any line was passed over."""
    size = file.seek(0, os.SEEK_END)
    any_sign = b"|".join(filter(None, (request_sign, work_sign)))
    found: list[list[Step]] = []
    requests: set[object] = set()
    later_lines: list[bytes] = []
    whole_lines = 0
    is_skimmed = False
    for end, lines in blocks_backwards(file):
        behind, start = size - end, end - sum(map(len, lines))
        if behind < WHOLE_BYTES or whole_lines < WHOLE_LINES:
            whole_lines += len(lines)
            steps = [step for line in lines for step in reader.read(line)]
        else:
            is_skimmed = True
            sign = any_sign if behind < SEARCHED_BYTES or start < BLOCK else request_sign
            steps = _searched(lines, later_lines, sign, reader)
        later_lines = (lines + later_lines)[:LINES_AHEAD]
        found.append(steps)
        requests.update(_requests_in(steps))
        if len(requests) >= ENOUGH_REQUESTS and behind >= SEARCHED_BYTES and start > BLOCK:
            found.append(_searched(_opening(file), [], any_sign, reader))
            break
    return [step for steps in reversed(found) for step in steps], is_skimmed


def _opening(file: BinaryIO) -> list[bytes]:
    file.seek(0)
    return file.read(BLOCK).split(b"\n")[:-1]


def _searched(lines: list[bytes], later_lines: list[bytes], sign: bytes, reader: LineReader) -> list[Step]:
    """The steps of the lines that show the sign. `later_lines` come after them in the file."""
    steps: list[Step] = []
    # This runs for every line of a large file, so the loop is left to `map` and `compress`.
    for place in compress(count(), map(re.compile(sign).search, lines, repeat(0), repeat(LINE_START))):
        found = reader.read(lines[place])
        steps += found
        if any(is_request(step) and may_be_for_the_harness(step.text) for step in found):
            steps += _response(lines[place + 1 :] + later_lines, reader)
    return steps


def _response(lines: list[bytes], reader: LineReader) -> list[Step]:
    """Stands for the model's response in these lines, which tells a skill's command from one for the harness."""
    following = (step for line in islice(lines, LINES_AHEAD) for step in reader.peek(line))
    step = next(following, None)
    if step is None or not is_response(step):
        return []
    return [Activity(step.time)]


def _requests_in(steps: list[Step]) -> Iterator[object]:
    """A key for each substantial request. One that the harness writes again has the same key each time."""
    for step in steps:
        if is_request(step) and is_substantial(step.text):
            yield (step.id, step.text) if step.id else object()
