"""Repeats a recorded run, if nothing that it read has changed."""

from __future__ import annotations

import os
import sys

from agnostic_ai.shortcut.questions import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from agnostic_ai.shortcut.store import Record


def replay(record: Record) -> int | None:
    """The exit status, or None if the pipeline must run."""
    answers, printed, status = record
    # In the run's own order, so a path that has become a link is noticed before anything is read through it.
    if any(ask(question) != answer for question, answer in answers.items()):
        return None
    try:
        for name, text in printed:
            stream = getattr(sys, name)
            stream.buffer.write(text.encode(stream.encoding, "backslashreplace"))
            stream.buffer.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
