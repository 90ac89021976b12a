"""Starts the command of a user's hook."""

from __future__ import annotations

import json
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agnostic_ai.base.programs import find_program, to_start
from agnostic_ai.hooks.event import Event
from agnostic_ai.native.hook_words import ROOT_VARIABLE, TARGET_VARIABLE, from_word

Finished = subprocess.CompletedProcess[bytes]


def runs(event: Event, payloads: list[dict[str, Any]], root_variable: str) -> Iterator[Finished]:
    """Run the command once for each payload. A command that does not read its payload runs only once."""
    root = str(event.workspace.root)
    defaults = {ROOT_VARIABLE: root, root_variable or ROOT_VARIABLE: root}
    command = _command(event.options)
    options: dict[str, Any] = {
        "env": defaults | dict(os.environ) | {TARGET_VARIABLE: event.target},
        "shell": isinstance(command, str),
        "capture_output": True,
    }
    if event.options.get("from") == "root":
        options["cwd"] = root
    if len(payloads) == 1:
        yield subprocess.run(command, input=json.dumps(payloads[0]).encode(), **options)
        return
    from tempfile import TemporaryFile

    for payload in payloads:
        with TemporaryFile(buffering=0) as file:
            file.write(json.dumps(payload).encode())
            file.seek(0)
            yield subprocess.run(command, stdin=file, **options)
            if file.tell() == 0:
                return


def _command(options: dict[str, str]) -> list[str] | str:
    """The program and its arguments, or a line for the system's shell."""
    if "argv" in options:
        return list(json.loads(options["argv"]))
    if "powershell" in options:
        script = from_word(options["powershell"]) + "\nexit $LASTEXITCODE"
        return [find_program("pwsh") or to_start("powershell"), "-NoProfile", "-Command", script]
    script = from_word(options["sh"])
    if shell := posix_shell():
        return [shell, "-c", script]
    if re.search(r"[$`';\n]", script):
        raise OSError("this hook needs `sh`: install Git for Windows, or give the hook a `commandWindows`")
    return script


def posix_shell() -> str | None:
    return find_program("sh") or _shell_beside(find_program("git"))


def _shell_beside(git: str | None) -> str | None:
    """Git for Windows brings a POSIX shell, but leaves it off the PATH."""
    if git is None:
        return None
    shells = (folder / "bin" / "sh.exe" for folder in Path(git).parents[:3])
    return next((str(shell) for shell in shells if shell.is_file()), None)
