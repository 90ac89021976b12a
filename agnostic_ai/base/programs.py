"""Finds a program on the PATH.

Windows looks in the current folder first, and so does `shutil.which` there. That folder may be a stranger's checkout.
"""

from __future__ import annotations

import os
import sys


def find_program(name: str, *, or_batch_file: bool = False) -> str | None:
    """The program's path, if it is installed. `or_batch_file` also accepts the launchers that npm makes on Windows."""
    if sys.platform != "win32":
        from shutil import which

        return which(name)
    suffixes = [".exe"]
    if or_batch_file:
        suffixes += [".bat", ".cmd"]
    for folder in filter(os.path.isabs, (entry.strip('"') for entry in os.get_exec_path())):
        for suffix in suffixes:
            if os.path.isfile(path := os.path.join(folder, name + suffix)):
                return path
    return None


def to_start(name: str) -> str:
    """What to give `subprocess` for this program. Other systems search only the PATH, so there it is the name."""
    if sys.platform != "win32":
        return name
    if path := find_program(name):
        return path
    raise FileNotFoundError(f"{name} is not on PATH")
