"""How Windows, Git Bash and WSL spell the same places."""

from __future__ import annotations

import os
import re

NULL_DEVICE = "/dev/null"
_MOUNTED_DRIVE = r"/(?:mnt/|cygdrive/)?([A-Za-z])(?:/|$)"
# These stand in where the guard's own environment lacks the variable, as it does in WSL.
_USUAL_VALUES = {
    "USERPROFILE": "~",
    "HOMEPATH": "~",
    "HOMEDRIVE": "",
    "APPDATA": "~/AppData/Roaming",
    "LOCALAPPDATA": "~/AppData/Local",
    "TEMP": "/tmp",
    "TMP": "/tmp",
    "SYSTEMDRIVE": "C:",
    "SYSTEMROOT": "C:/Windows",
    "WINDIR": "C:/Windows",
    "PROGRAMFILES": "C:/Program Files",
    "PROGRAMFILES(X86)": "C:/Program Files (x86)",
    "PROGRAMDATA": "C:/ProgramData",
}


def usual_value(variable: str) -> str | None:
    """The folder that one of Windows' own variables names. None for any other variable."""
    if variable not in _USUAL_VALUES:
        return None
    return os.environ.get(variable) or os.path.expanduser(_USUAL_VALUES[variable])


def from_windows(path: str) -> str:
    """A path from PowerShell or cmd, with forward slashes. On any other system, a drive is where WSL mounts it."""
    path = path.replace("\\", "/").removeprefix("//?/")
    if path.lower() in ("nul", "nul:"):
        return NULL_DEVICE
    drive = re.match(r"([A-Za-z]):(?:/|$)", path)
    if not drive:
        return path
    if os.name == "nt":
        return drive[1].upper() + ":/" + path[drive.end() :]
    return f"/mnt/{drive[1].lower()}/{path[drive.end() :]}"


def from_windows_if_path(word: str) -> str:
    """A program's argument may also be a message, a pattern or code, whose backslashes must stay."""
    if re.match(r"[A-Za-z]:[\\/]|[.~]*\\|/|[^\s'\"^$|]*$", word) and not re.fullmatch("[A-Za-z]:", word):
        return from_windows(word)
    return word


def from_git_bash(path: str) -> str:
    """`/c/Users` is `C:/Users`, and `/tmp` is the user's temp folder."""
    if drive := re.match(_MOUNTED_DRIVE, path):
        return drive[1].upper() + ":/" + path[drive.end() :]
    if path == "/tmp" or path.startswith("/tmp/"):
        return os.environ.get("TEMP", "/tmp") + path.removeprefix("/tmp")
    return path
