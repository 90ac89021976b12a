"""Answers a sync or check whose every input is as it was, without running the pipeline.

A run that writes nothing is a function of what it reads. `recording` notes every question that such a run asks of
the system, with the answer. `replay` asks them again, and if all the answers hold, prints what that run printed.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False  # importing `typing` costs a tenth of a replay
if TYPE_CHECKING:
    from collections.abc import Callable

OFF_SWITCH = "AGNOSTIC_AI_NO_SHORTCUT"
_NEVER = ("--watch", "--against")


def replay_or_run(arguments: list[str], run: Callable[[], int]) -> int:
    if os.environ.get(OFF_SWITCH) or sys.platform == "win32" or any(a.startswith(_NEVER) for a in arguments):
        return run()
    from agnostic_ai.shortcut.replay import replay
    from agnostic_ai.shortcut.store import read_record, record_name

    try:
        name = record_name(arguments)
    except (AttributeError, OSError):  # a closed stream, or a working folder that is gone
        return run()
    record = read_record(name)
    if record and (status := replay(record)) is not None:
        return status
    from agnostic_ai.shortcut.recording import run_recorded

    return run_recorded(name, arguments, run)
