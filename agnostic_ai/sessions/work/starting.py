"""Starts the next harness with a work state, and lets its start hook know that the state has arrived."""

from __future__ import annotations

import os
import sys
import time
from pathlib import Path

from agnostic_ai.sessions.work.finding import Session

HANDED_OVER = "AGNOSTIC_AI_SWITCHED"  # Its value is the time of the switch and the session that was handed over.


def has_arrived(session: Session) -> bool:
    """Whether `switch` started this harness with that session, or chose another over it."""
    when, _, key = os.environ.get(HANDED_OVER, "").partition(" ")
    return key == session.key or (when.isdecimal() and session.active < int(when))


def start(command: list[str], handed_over: Session) -> int:
    """The harness replaces this process, so that it has the terminal and its signals to itself."""
    environment = os.environ | {HANDED_OVER: f"{int(time.time()) + 1} {handed_over.key}"}
    sys.stdout.flush()
    sys.stderr.flush()
    if sys.platform == "win32":
        import signal
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # The harness handles Ctrl+C.
        return subprocess.run(command, env=environment, check=False).returncode
    return os.execve(command[0], command, environment)


def is_batch_file(program: str) -> bool:
    """npm's launchers on Windows pass their arguments through cmd.exe, which cuts and interprets a long text."""
    return Path(program).suffix.lower() in (".bat", ".cmd")
