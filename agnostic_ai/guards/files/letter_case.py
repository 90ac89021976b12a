"""A path as the disk spells it. On Windows and on most Macs, `.GIT` names the same folder as `.git`."""

from __future__ import annotations

import os

from agnostic_ai.guards.command import Command


def spelled_as_on_disk(command: Command, word: str, root: str) -> str:
    """The word itself, unless the disk spells its path in another case."""
    path = command.path(word)
    if not os.path.isabs(path) or (spelled := as_on_disk(path, root)) == path:
        return word
    if word.endswith(("/", "/.")):  # The slash says that a link is followed.
        return spelled + "/"
    return spelled


def as_on_disk(path: str, root: str) -> str:
    """The absolute path, with each name that exists in the disk's own case. The project's root stays as it is given."""
    spelled = _spelled(path)
    if not spelled.lower().startswith(root.lower()) or spelled.startswith(root):
        return spelled
    spelled_root = _spelled(root)
    if spelled == spelled_root or spelled.startswith(spelled_root + os.sep):
        return root + spelled.removeprefix(spelled_root)
    return spelled


def _spelled(path: str) -> str:
    folder, name = os.path.split(path)
    if not name:
        return path
    return os.path.join(_spelled(folder), _name_on_disk(folder, name))


def _name_on_disk(folder: str, name: str) -> str:
    """A folder is listed only if it answers to the name in both cases, so other disks pay one look-up."""
    other = name.swapcase()
    if other == name or not all(os.path.lexists(os.path.join(folder, each)) for each in (other, name)):
        return name
    try:
        entries = os.listdir(folder)
    except OSError:
        return name
    if name in entries:
        return name
    return next((entry for entry in entries if entry.casefold() == name.casefold()), name)
