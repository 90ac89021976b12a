"""Where a broken hook leaves its cause, since it may not fail."""

from __future__ import annotations

import json
import os
import time
from contextlib import suppress

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.state_files import read_state
from agnostic_ai.base.workspace import Workspace

FAILURES = "hook-failures.jsonl"
KEPT = 50


def log_failure(workspace: Workspace, hook: str, target: str, cause: str) -> None:
    entry = {"format": 1, "time": int(time.time()), "hook": hook, "target": target, "cause": cause[:1000]}
    with suppress(OSError, InputError):
        if os.path.isdir(workspace.source):
            path = workspace.private_folder(workspace.state) / FAILURES
            lines = (read_state(workspace, path) or b"").splitlines()[1 - KEPT :]
            write_atomic(path, b"\n".join([*lines, json.dumps(entry).encode(), b""]), 0o600)
