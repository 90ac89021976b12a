"""File names as macOS, Windows and the services that share folders spell them."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Mapping
from typing import TypeVar

_Value = TypeVar("_Value")

NOT_DOWNLOADED = "iCloud has not downloaded this file"
DOWNLOAD_IT = "choose Download Now for it in Finder"

# Dropbox and Nextcloud write the first form, and Syncthing the second.
_CONFLICT_MARK = r"(?i) \([^()/]*conflicted copy[^()/]*\)|\.sync-conflict-[\w-]+"
# iCloud adds a number, Google Drive one in brackets, and Finder and Explorer a word.
_COPY_MARK = r"(?: 2| \(1\)| copy| - Copy)(?=(?:\.\w+)*$)"
_LATER_NUMBER = r"(?<= )(?:[3-9]|[1-9]\d)(?=(?:\.\w+)*$)"


def with_any_separator(path: str) -> str:
    """A pattern for the path. On Windows, people write it with either kind of slash, and JSON doubles a backslash."""
    return re.escape(path).replace("/", r"(?:/|\\+)")


def composed(name: str) -> str:
    """The name in NFC. A Mac may keep `é` as a letter and an accent, but git there commits it as one character."""
    if name.isascii():
        return name
    import unicodedata

    return unicodedata.normalize("NFC", name)


def with_composed_names(files: Mapping[str, _Value]) -> dict[str, _Value]:
    """On Linux both forms of a name may be there, and then each file keeps its own."""
    renamed = {}
    for name, value in files.items():
        if composed(name) in files:
            renamed[name] = value
        else:
            renamed[composed(name)] = value
    return renamed


def folded(name: str) -> str:
    """Equal for two names that a disk which ignores case takes for one."""
    return composed(name).casefold()


def first_difference(old: str, new: str) -> tuple[str, str]:
    """Both paths, as far as the first file or folder that they spell differently."""
    old_parts, new_parts = old.split("/"), new.split("/")
    end = 1
    while end < min(len(old_parts), len(new_parts)) and old_parts[end - 1] == new_parts[end - 1]:
        end += 1
    return "/".join(old_parts[:end]), "/".join(new_parts[:end])


def git_move(old: str, new: str) -> str:
    """The command that renames a file or folder by case. Git refuses to do that to a folder in one step."""
    return f'git mv "{old}" "{old}.tmp"; git mv "{old}.tmp" "{new}"'


def placeholder_of(name: str) -> str:
    """The name that iCloud leaves in place of a file that it has taken off the disk."""
    return f".{name}.icloud"


def is_placeholder(name: str) -> bool:
    return name.startswith(".") and name.endswith(".icloud")


def original_of(path: str, paths: Collection[str], *, is_sure: bool = False) -> str | None:
    """The file among `paths` that this one is a copy of, by its name.

    With `is_sure`, only a name that says "conflict" counts. A person may well have named a file `chapter 2.md`.
    """
    if " " not in path and ".sync-conflict-" not in path:
        return None
    original = re.sub(_CONFLICT_MARK, "", path)
    if original == path and not is_sure:
        second = re.sub(_LATER_NUMBER, "2", path)
        if second in paths:
            original = re.sub(_COPY_MARK, "", second)
    if original != path and original in paths:
        return original
    return None


def stray_copies(paths: Collection[str]) -> dict[str, str]:
    """Each copy among the files of one folder of specs, with its original. A skill's own files get the doubt."""
    if not any(" " in path or ".sync-conflict-" in path for path in paths):
        return {}
    known = set(paths)
    skills = {posixpath.dirname(path) for path in known if path.lower().endswith("/skill.md")}
    copies = {}
    for path in paths:
        skill = next((folder for folder in sorted(skills) if path.startswith(f"{folder}/")), None)
        is_asset = skill is not None and not posixpath.basename(path).lower().startswith("skill")
        if skill and (other := original_of(skill, skills)):
            copies[path] = other
        elif original := original_of(path, known, is_sure=is_asset):
            copies[path] = original
    return copies
