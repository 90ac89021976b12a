"""Answers a plain sync or check whose every input is as it was, without loading the pipeline.

A full run that leaves all in sync stores its inputs (`base/inputs.py`) with the lines that the next sync and the next
check would print. The next run asks the same questions, and prints those lines if every answer is the same.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

OFF_SWITCH = "AGNOSTIC_AI_NO_SHORTCUT"
SYNC, CHECK = "sync", "check"
_QUIET_FLAGS = {"-q", "--quiet"}
_PLAIN_FLAGS = {"--check", "--global", *_QUIET_FLAGS}


def answer_or_run(flags: list[str], run_in_full: Callable[[], int]) -> int:
    """The exit status of `sync` with these flags."""
    if os.environ.get(OFF_SWITCH) or sys.platform == "win32" or not _PLAIN_FLAGS.issuperset(flags):
        return run_in_full()
    from agnostic_ai.base import inputs
    from agnostic_ai.sync.unchanged.record import stored_reply

    command = CHECK if "--check" in flags else SYNC
    reply = stored_reply(command, is_global="--global" in flags)
    if reply is None:
        with inputs.Recording():
            return run_in_full()
    if _QUIET_FLAGS.intersection(flags):
        return 0
    try:
        _print(reply["notes"], sys.stderr.fileno(), sys.stderr.encoding)
        _print(reply["results"], sys.stdout.fileno(), "utf-8")
    except OSError:
        return run_in_full()  # The full run knows what to say about a stream that fails.
    return 0


def _print(lines: list[str], descriptor: int, encoding: str) -> None:
    with open(descriptor, "w", encoding=encoding, errors="backslashreplace", closefd=False) as stream:
        stream.writelines(f"{line}\n" for line in lines)
