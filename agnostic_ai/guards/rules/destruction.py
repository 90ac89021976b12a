"""Deletions and disk writes that cannot be undone."""

import os
from pathlib import PurePath
from typing import NamedTuple

from agnostic_ai.guards.command import SOME, UNKNOWN, Command, CommandOptions, is_known, names, names_host, shown
from agnostic_ai.guards.files.git_folder import git_folder, is_history

_EVERYTHING = ("*", "**", ".*", ".[!.]*", ".[^.]*", ".??*", "*.*")
_TEMP_FOLDERS = ("/tmp", "/var/tmp", "/private/tmp", "/var/folders", "/dev/shm")
_SYSTEM_FOLDERS = names("bin boot etc home lib sbin usr var Applications Library System Users")
_WINDOWS_FOLDERS = ("windows", "windows/system32", "program files", "program files (x86)", "programdata", "users")
BUILD_FOLDERS = names("node_modules build dist out target coverage tmp .venv venv __pycache__ .next .cache .turbo")
_NEVER_SOURCE = BUILD_FOLDERS - names("build out target coverage tmp")  # A package of source may have those names.
_HOME_CACHES = tuple(
    f"{folder}/"
    for folder in names(
        ".npm .pnpm-store .local/share/pnpm/store library/pnpm/store .m2/repository .nuget/packages .cargo/registry"
        " .cargo/git go/pkg .gradle/wrapper .gradle/daemon .node-gyp .pub-cache .cocoapods/repos .ccache .conda/pkgs"
        " library/developer/xcode/deriveddata appdata/local/npm-cache appdata/local/pnpm/store appdata/local/go-build"
    )
)
_DISKS = tuple(f"/dev/{kind}" for kind in names("sd hd vd xvd nvme mmcblk disk rdisk md dm- mapper/ loop nbd ada mem"))
_FORMATTERS = names(
    "mkfs mke2fs mkswap mkdosfs mkntfs newfs wipefs blkdiscard fdisk sfdisk gdisk sgdisk parted pvcreate"
)
_ERASING_WORDS = {  # Without these words, the programs only look.
    "cryptsetup": names("luksFormat luksErase erase luksRemoveKey luksKillSlot"),
    "nvme": names("format sanitize write write-zeroes"),
    "badblocks": names("-w -ws -wsv -wv -wvs -svw -sw -vw"),
    "hdparm": names("--security-erase --security-erase-enhanced"),
    "zpool": names("create labelclear"),
    "mdadm": names("--create -C --zero-superblock"),
}
SAVE_FIRST = "Commit or stash first"
_DISKUTIL_VERBS = ("erase", "zero", "random", "secureerase", "partition", "reformat")


class Loss(NamedTuple):
    what: str  # Messages say that the command "would delete" this.
    is_often_meant: bool = False
    way_on: str = "Name the folders inside the project that should go"


def lost_by_deleting(command: Command, word: str, root: str) -> Loss | None:
    """What a recursive deletion of the word would take. None if that is everyday work."""
    if word.startswith(UNKNOWN + "/") and not word[1:].strip("/*"):
        return Loss("the root folder if the variable is empty")
    if command.cwd == UNKNOWN and word.removeprefix("./") in _EVERYTHING and not command.is_remote:
        return Loss("all in the project or the home, if the variable in the `cd` is empty", is_often_meant=True)
    if command.name == "rsync" and names_host(word):
        return Loss(f"all in {shown(word)} that the source lacks", is_often_meant=True)
    path = _deleted_path(command, word)
    if path is None:
        return None
    if vital := vital_folder(path, root):
        return Loss(vital)
    if command.is_remote:
        return None if is_rebuilt(path, _home()) else Loss(f"{shown(path)} on the other machine")
    if is_history(path.replace(SOME + os.sep, ""), root):
        return Loss("the project's git history")
    if PurePath(path).is_relative_to(root):
        return _lost_in_project(path, root)
    if (is_scratch(path, root) and ".." not in word.split("/")) or _is_cache(path):
        return None
    is_deep_in_home = len(PurePath(path).parents) > len(PurePath(_home()).parents) + 1 and path.startswith(_home())
    is_above_project = any(PurePath(place).is_relative_to(path) for place in (root, git_folder(root)))
    return Loss(f"{shown(path)}, which is outside the project", is_deep_in_home and not is_above_project)


def _deleted_path(command: Command, word: str) -> str | None:
    """The real place that goes. A pattern for everything in a folder stands for that folder."""
    path = command.path(word)
    if not word or not os.path.isabs(path):
        return None
    while os.path.basename(path) in _EVERYTHING:
        path, word = os.path.dirname(path), word + "/"
    # Deleting a link removes only the link, unless a slash follows it.
    if word.endswith(("/", "/.")):
        return os.path.realpath(path)
    folder, name = os.path.split(path)
    return os.path.join(os.path.realpath(folder), name)


def _lost_in_project(path: str, root: str) -> Loss | None:
    inner = PurePath(path.replace(SOME + os.sep, "")).relative_to(root).as_posix()
    if not _NEVER_SOURCE.isdisjoint(inner.split("/")) or not os.path.isdir(path) or os.path.islink(path):
        return None
    from agnostic_ai.guards.files.worktree import is_changed, tracked_changes

    # In a folder that is named like build output, only the project's own files count, and no trial repository's.
    may_be_built = not BUILD_FOLDERS.isdisjoint(inner.split("/"))
    if may_be_built:
        changes = tracked_changes(root, [f":(literal){inner}"])
    else:
        changes = tracked_changes(path, ["."])
    if any(is_changed(line[:2]) for line in changes or []):
        return Loss(f"uncommitted changes in {inner}", is_often_meant=True, way_on=SAVE_FIRST)
    if may_be_built:
        return None
    from agnostic_ai.guards.rules.inner_repositories import lost_with_repositories

    return lost_with_repositories(path, root)


def is_rebuilt(path: str, root: str) -> bool:
    """Whether the path lies in a build folder or a cache. The folders above the project or the home do not count."""
    top = next((folder for folder in (root, _home()) if PurePath(path).is_relative_to(folder)), "")
    parts = PurePath(path.removeprefix(top)).parts
    return any(part in BUILD_FOLDERS or part.lower().endswith(("cache", "caches")) for part in parts) or _is_cache(path)


def _is_cache(path: str) -> bool:
    """Whether the path lies in a folder of the home that a tool fills again."""
    if not PurePath(path).is_relative_to(_home()):
        return False
    inner = PurePath(path).relative_to(_home()).as_posix().lower()
    is_named_cache = any(part.strip("._") in ("cache", "caches", "cacache") for part in inner.split("/"))
    return is_named_cache or f"{inner}/".startswith(_HOME_CACHES)


def vital_folder(path: str, root: str) -> str:
    vital = {root: "the whole project", _home(): "the home folder", PurePath(path).anchor: "the root folder"}
    if os.path.dirname(path) == "/" and os.path.basename(path) in _SYSTEM_FOLDERS:
        return vital.get(path, f"the system's {path}")
    if os.path.dirname(path) in ("/home", "/Users") or _on_drive(os.path.dirname(path)) == "users":
        return vital.get(path, f"the home folder {path}")
    if (inner := _on_drive(path)) in _WINDOWS_FOLDERS:
        return vital.get(path, f"the system's {path}")
    if inner == "":
        return vital.get(path, f"the drive {path}")
    return vital.get(path, "")


def _on_drive(path: str) -> str | None:
    """The path from the top of a Windows drive, which WSL mounts in /mnt. None if it is on no such drive."""
    text = path.replace("\\", "/").lower()
    if text[1:3] == ":/":
        return text[3:].rstrip("/")
    if text.startswith("/mnt/") and text[5:6].isalpha() and text[6:7] in ("", "/"):
        return text[7:].rstrip("/")
    return None


def _home() -> str:
    return os.path.realpath(os.path.expanduser("~"))


def is_scratch(path: str, root: str) -> bool:
    """Whether the path is in a temp folder. A project, its git folder or a home there keeps its neighbours."""
    named = filter(None, map(os.environ.get, ("TMPDIR", "TEMP")))
    for temp in map(os.path.realpath, (*named, *_TEMP_FOLDERS)):
        if PurePath(path).parent.is_relative_to(temp):
            top = PurePath(temp, PurePath(path).relative_to(temp).parts[0])
            places = map(PurePath, (root, git_folder(root), _home()))
            kept = [folder for place in places for folder in (place, *place.parents)]
            if not any(place.match(str(top)) for place in kept):
                return True
    return False


def drops_scheduled_jobs(crontab: Command) -> bool:
    """A table that is spelled out replaces the old one. One that is made from `crontab -l` is not known text."""
    options = CommandOptions(crontab.arguments, "u")
    is_given_table = options.operands in ([], ["-"]) and bool(crontab.stdin) and is_known(crontab.stdin)
    return options.has("r") or (is_given_table and not options.has("l"))


def is_disk(path: str) -> bool:
    return path.startswith(_DISKS) or path.replace("\\", "/").lower().lstrip("/.").startswith("physicaldrive")


def formatted_disk(command: Command) -> str:
    """The disk that a formatting or partitioning program would change, if any."""
    words = command.arguments
    if command.name in ("format", "format.com"):
        return next((word for word in words if word[1:] in (":", ":\\", ":/") or is_disk(word)), "")
    if command.name == "diskpart" and not {"clean", "format", "delete"}.isdisjoint(command.stdin.lower().split()):
        return "that it selects"
    if command.name == "diskutil":
        if any(word.lower().startswith(_DISKUTIL_VERBS) for word in words[:2]):
            return words[-1]
        return ""
    is_erasing = not _ERASING_WORDS.get(command.name, frozenset()).isdisjoint(words)
    is_formatter = command.name.partition(".")[0].partition("_")[0] in _FORMATTERS
    if is_erasing or (is_formatter and not _only_looks(command)):
        return next((word for word in words if word.startswith("/dev/")), "")
    return ""


def _only_looks(formatter: Command) -> bool:
    options = CommandOptions(formatter.arguments)
    if formatter.name == "wipefs":
        return options.has("n no-act") or not options.has("a o all offset")
    is_listing = options.has("l p list print dump") or formatter.arguments[-1:] == ["print"]
    return formatter.name.endswith(("disk", "parted")) and is_listing
