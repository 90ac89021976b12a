"""Files that a system, an editor or a killed run of ours leaves behind, and that nobody means to share."""

from __future__ import annotations

import os
from pathlib import Path

from agnostic_ai.base.files import TEMP_SUFFIX

# Finder and Explorer note the look of a folder in these files.
_FOLDER_VIEWS = {".DS_Store", "Thumbs.db", "desktop.ini", "Icon\r"}
_NAMES = {".git", "__pycache__", *_FOLDER_VIEWS}
_ATTRIBUTES_START = b"\x00\x05\x16\x07"
# Emacs locks a file with the first, and macOS keeps a file's attributes in the second on a disk that has none.
_PREFIXES = (".#", "._")


def is_litter(name: str) -> bool:
    return name in _NAMES or name.startswith(_PREFIXES) or name.endswith(TEMP_SUFFIX)


def names_in(folder: Path | str) -> list[str]:
    """The names in a folder, less the files that only describe it or another file."""
    return [name for name in os.listdir(folder) if not _only_describes(folder, name)]


def is_empty(folder: Path | str) -> bool:
    return not names_in(folder)


def remove_folder(folder: Path | str) -> None:
    """The same as `os.rmdir`, for which a folder that Finder has once shown is never empty."""
    names = os.listdir(folder)
    if not os.path.islink(folder) and all(_only_describes(folder, name) for name in names):
        for name in names:
            Path(folder, name).unlink(missing_ok=True)  # A Mac removes `._Icon` together with `Icon`.
    os.rmdir(folder)


def _only_describes(folder: Path | str, name: str) -> bool:
    path = os.path.join(folder, name)
    if not name.startswith("._"):
        return name in _FOLDER_VIEWS and os.path.isfile(path)
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return file.read(len(_ATTRIBUTES_START)) == _ATTRIBUTES_START
