"""What a project is known by on every machine: its first commit, a name that the user gave it, or its remote."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from agnostic_ai.base import inputs
from agnostic_ai.base.files import read_bytes, write_atomic
from agnostic_ai.base.git import Git
from agnostic_ai.base.workspace import home_workspace, project_at

MIRRORS = "projects"  # This folder of the home has what travels of each project, under its history.
REMOTES = "remotes"  # This folder of a mirror has an empty file for each remote that its clones have.
BY_NAME, BY_REMOTE = "name-", "remote-"  # A history that is no commit starts with one of these.
_TICKET = "agnostic-ai-project"


def mirrors_folder() -> Path:
    return home_workspace().source / MIRRORS


def git_at(root: Path) -> Git:
    """In a git hook, git's variables name one repository, and must not answer for every project."""
    return Git(root, is_another=True)


def history_of(root: Path, recorded: str = "") -> str:
    """It may be empty. A recorded commit holds while a branch has it, so an orphan branch changes nothing."""
    git = git_at(root)
    claimed = _claimed(git, root)
    if claimed.startswith(BY_NAME):
        return claimed
    first = recorded.partition("-")[0]
    if has_commit(git, first) and git.run("for-each-ref", "--count=1", "--contains", first):
        return recorded
    return _first_commit(git) or _owner_of_remote(claimed)


def _first_commit(git: Git) -> str:
    """The repository's first commit and the project's folder in it, which all full clones share."""
    if git.top is None or git.is_shallow or not git.has_commits:
        return ""
    first = git.run("rev-list", "--first-parent", "--max-parents=0", "HEAD", "--").decode().strip()
    return first + _folder_mark(git)


def _folder_mark(git: Git) -> str:
    if git.top is None or not git.prefix:
        return ""
    return f"-{crc32(os.fsencode(git.prefix)):08x}"


def has_commit(git: Git, commit: str) -> bool:
    if not re.fullmatch(r"[0-9a-f]{40,64}", commit):
        return False
    return bool(git.run("rev-parse", "--quiet", "--verify", f"{commit}^{{commit}}"))


def by_name(name: str) -> str:
    return BY_NAME + _digest(name.strip().casefold())


def by_remote(root: Path) -> str:
    """The same for the ssh and the https address of `origin`. It is empty if there is none."""
    git = git_at(root)
    if git.top is None or not (url := os.fsdecode(git.run("config", "remote.origin.url")).strip()):
        return ""
    place = re.sub(r"^([a-z+]+://)?([^/]*@)?|(/?\.git)?/*$", "", url.casefold())
    place = re.sub(r"^([^/:]+):(\d+(?=/))?/?", r"\1/", place)
    return BY_REMOTE + _digest(place) + _folder_mark(git)


def _digest(text: str) -> str:
    import hashlib

    return hashlib.sha256(os.fsencode(text)).hexdigest()[:24]


def _owner_of_remote(remote: str) -> str:
    """The history that a full clone of this remote has shown. Until one has, the remote stands in for it."""
    if not remote or not inputs.is_dir(mirrors_folder()):
        return remote
    names = sorted(entry.name for entry in inputs.scan(mirrors_folder()))
    return next((name for name in names if inputs.exists(mirrors_folder() / name / REMOTES / remote)), remote)


def claim(root: Path, history: str) -> None:
    """Record the user's word that the folder is this project. An empty history takes that back.

    A stranger can guess a name or a remote. So the folder holds only a random ticket, and the home has its meaning.
    """
    git, home = git_at(root), home_workspace()
    if history == _claimed(git, root):
        return
    places = _ticket_places(git, root)
    for place in places:
        place.unlink(missing_ok=True)
    if not history:
        return
    ticket = os.urandom(16).hex()
    home.private_folder(_claim_path(ticket).parent)
    write_atomic(_claim_path(ticket), history.encode())
    if git.common_dir is None:
        project_at(root).private_folder(places[0].parent)
    write_atomic(places[0], ticket.encode())


def _claimed(git: Git, root: Path) -> str:
    for place in _ticket_places(git, root):
        if not inputs.is_file(place):
            continue
        with suppress(OSError), open(place, "rb") as file:
            ticket = file.read(32).decode(errors="replace")
            if re.fullmatch("[0-9a-f]{32}", ticket):
                return (read_bytes(_claim_path(ticket)) or b"").decode(errors="replace")
    return ""


def _ticket_places(git: Git, root: Path) -> list[Path]:
    """Git's folder comes first, since `git clean` spares it."""
    in_source = project_at(root).local / _TICKET
    if git.common_dir is None:
        return [in_source]
    return [git.common_dir / f"{_TICKET}{_folder_mark(git)}", in_source]


def _claim_path(ticket: str) -> Path:
    return home_workspace().local / "claims-1" / ticket
