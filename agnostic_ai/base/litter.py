"""Files that a system, an editor or a killed run of ours leaves behind, and that nobody means to share."""

from __future__ import annotations

from agnostic_ai.base.files import TEMP_SUFFIX

_NAMES = {".git", ".DS_Store", "__pycache__", "Thumbs.db", "desktop.ini", "Icon\r"}
# Emacs locks a file with the first, and macOS keeps a file's attributes in the second on a disk that has none.
_PREFIXES = (".#", "._")


def is_litter(name: str) -> bool:
    return name in _NAMES or name.startswith(_PREFIXES) or name.endswith(TEMP_SUFFIX)
