"""Runs the user's check or test command."""

from __future__ import annotations

import os
import re
import subprocess
import tempfile
from pathlib import Path

from agnostic_ai.base.processes import end_with_children

TAIL_BYTES = 3_000


def failure_of(command: str, root: Path, timeout: float | None) -> str:
    """How the command failed, with the end of its output; empty if it passed."""
    # A file, since a pipe would keep us waiting for any server that the command leaves behind.
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(
            command, shell=True, cwd=root, stdin=subprocess.DEVNULL, stdout=log, stderr=log, start_new_session=True
        )
        try:
            if process.wait(timeout) == 0:
                return ""
            outcome = f"failed with status {process.returncode}"
        except subprocess.TimeoutExpired:
            outcome = f"did not finish in {timeout} seconds"
        finally:
            end_with_children(process)
        log.seek(max(0, log.seek(0, os.SEEK_END) - TAIL_BYTES))
        tail = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", log.read().decode(errors="replace")).strip()
    return f"`{command}` {outcome}" + (f". Its output ends:\n{tail}" if tail else ".")
