"""Starts slow work that a hook does not wait for, and ends a user's command that runs too long."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any


def end_with_children(process: subprocess.Popen[Any]) -> None:
    """End a process that was started with `start_new_session`, with its children, unless it has ended."""
    if process.poll() is not None:
        return
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def start_detached(arguments: list[str], cwd: Path) -> int:
    """Run this program with the arguments, free of the hook's pipes and process group. Returns the process id."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "agnostic_ai", *arguments],  # -P: no module of the project stands in for ours
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    ).pid
