"""Deletions and disk writes that cannot be undone."""

from __future__ import annotations

import os
from pathlib import PurePath

from agnostic_ai.guards.command import SOME, UNKNOWN, Command, CommandOptions, names, shown

_EVERYTHING = ("*", "**", ".*", ".[!.]*", ".[^.]*", ".??*", "*.*")
_HISTORY = (".git", ".git/objects", ".git/refs")
_TEMP_FOLDERS = ("/tmp", "/var/tmp", "/private/tmp", "/dev/shm")
_DISKS = tuple(f"/dev/{kind}" for kind in names("sd hd vd xvd nvme mmcblk disk rdisk md dm- mapper/ loop nbd ada mem"))
_FORMATTERS = names(
    "mkfs mke2fs mkswap mkdosfs mkntfs newfs wipefs blkdiscard fdisk sfdisk gdisk sgdisk parted pvcreate"
)
_ERASING_WORDS = {  # programs that otherwise only look
    "cryptsetup": names("luksFormat luksErase erase"),
    "nvme": names("format sanitize write write-zeroes"),
    "badblocks": names("-w -ws -wsv -wv -wvs -svw -sw -vw"),
    "hdparm": names("--security-erase --security-erase-enhanced"),
    "zpool": names("create labelclear"),
    "mdadm": names("--create -C --zero-superblock"),
}
_DISKUTIL_VERBS = ("erase", "zero", "random", "secureerase", "partition", "reformat")


def lost_by_deleting(command: Command, word: str, root: str) -> str:
    """What a recursive deletion of the word would take, as in "the home folder"; empty if that is everyday work."""
    if word.startswith(UNKNOWN + "/") and not word[1:].strip("/*"):
        return "the root folder if the variable is empty"
    path = command.path(word)
    if not word or not os.path.isabs(path):
        return ""
    while os.path.basename(path) in _EVERYTHING:
        path, word = os.path.dirname(path), word + "/"
    folder, name = os.path.split(path)
    # Deleting a link removes only the link, unless a slash follows it.
    path = os.path.realpath(path) if word.endswith(("/", "/.")) else os.path.join(os.path.realpath(folder), name)
    if vital := vital_folder(path, root):
        return vital
    if PurePath(path).is_relative_to(root):
        inner = PurePath(path.replace(SOME + os.sep, "")).relative_to(root).as_posix()
        is_history = inner.startswith(".") and any(PurePath(kept).match(inner) for kept in _HISTORY if inner != ".")
        return "the project's git history" if is_history else ""
    return "" if _is_scratch(path, word, root) else f"{shown(path)}, which is outside the project"


def vital_folder(path: str, root: str) -> str:
    vital = {root: "the whole project", _home(): "the home folder", PurePath(path).anchor: "the root folder"}
    return vital.get(path, "")


def _home() -> str:
    return os.path.realpath(os.path.expanduser("~"))


def _is_scratch(path: str, word: str, root: str) -> bool:
    """Something in a temp folder. A project or a home that lies there too keeps its neighbours."""
    named = filter(None, map(os.environ.get, ("TMPDIR", "TEMP")))
    for temp in map(os.path.realpath, (*named, *_TEMP_FOLDERS)):
        if PurePath(path).parent.is_relative_to(temp) and ".." not in word.split("/"):
            top = PurePath(temp, PurePath(path).relative_to(temp).parts[0])
            kept = [place for place in map(PurePath, (root, _home())) for place in (place, *place.parents)]
            if not any(place.match(str(top)) for place in kept):
                return True
    return False


def is_disk(path: str) -> bool:
    return path.startswith(_DISKS)


def formatted_disk(command: Command) -> str:
    """The disk that a formatting or partitioning program would change, if any."""
    words = command.arguments
    if command.name == "diskutil":
        return words[-1] if any(word.lower().startswith(_DISKUTIL_VERBS) for word in words[:2]) else ""
    if _ERASING_WORDS.get(command.name, frozenset()).intersection(words):
        return next((word for word in words if word.startswith("/dev/")), "")
    if command.name.partition(".")[0].partition("_")[0] not in _FORMATTERS:
        return ""
    options = CommandOptions(words)
    if command.name == "wipefs":
        only_looks = options.has("n no-act") or not options.has("a o all offset")
    else:
        only_looks = command.name.endswith(("disk", "parted")) and (
            options.has("l p list print dump") or words[-1:] == ["print"]
        )
    return "" if only_looks else next((word for word in words if word.startswith("/dev/")), "")
