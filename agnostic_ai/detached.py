"""Slow work that a hook starts and does not wait for."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path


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
