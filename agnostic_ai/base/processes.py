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
        taskkill = os.path.join(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
        subprocess.run([taskkill, "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
        process.kill()  # Should taskkill fail, the wait below must still end.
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
        # With no console at all, Windows would open a window for each program that this one starts.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    ).pid


if sys.platform == "win32":

    def is_alive(pid: int) -> bool:
        """Signal 0 would interrupt the process on Windows."""
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
        except OSError:
            return False
        try:
            return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        finally:
            _winapi.CloseHandle(handle)

else:

    def is_alive(pid: int) -> bool:
        try:
            os.kill(pid, 0)
        except OSError:
            return False
        return True
