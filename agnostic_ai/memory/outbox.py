"""Keeps a command whose write a sandbox refused, and runs it again from outside.

A sandbox lets a model write in the folder where its session started, so the outbox is in that folder's `local/`.
"""

import errno
import json
import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import locked, read_bytes, write_atomic
from agnostic_ai.base.git import Git
from agnostic_ai.base.state_files import read_state, seal
from agnostic_ai.base.workspace import SOURCE, Workspace, find_project, project_at

FORMAT = 1
FOLDER = "outbox"
FILING = "AGNOSTIC_AI_FILING"  # This variable is set for a kept command while it runs again.
STILL_REFUSED = 75  # A kept command exits with this status if it is refused again.
_SECONDS = 20
_REFUSALS = (errno.EROFS, errno.EPERM, errno.EACCES)
_ON_FACTS = ("add", "update", "verify", "forget", "restore", "pin", "unpin", "promote", "demote")
# A model can write in the outbox, so only these commands run from it. None starts a program.
_COMMANDS = {
    "memory": (*_ON_FACTS, "index", "review", "note", "store", "supersede"),
    "vault": ("index",),
    "handoff": ("write", "done"),
    "gate": ("pass", "reset"),
}


class Kept(NamedTuple):
    arguments: list[str]
    stdin: str
    refused: str  # The sandbox refused a write to this path.
    branch: str  # This branch was checked out, and `head` was its commit.
    head: str
    folder: str = "."  # The command ran in this folder, given from the one that has the outbox.


def is_filing() -> bool:
    return FILING in os.environ


def kept_checkout() -> tuple[str, str] | None:
    """The branch and commit at which the command that is being filed was given."""
    if not is_filing():
        return None
    head, _, branch = os.environ[FILING].partition(":")
    return branch, head


def may_keep(arguments: Sequence[str]) -> bool:
    return len(arguments) > 1 and arguments[1] in _COMMANDS.get(arguments[0], ())


def is_refusal(error: OSError) -> bool:
    return error.errno in _REFUSALS and bool(error.filename)


def keep(kept: Kept) -> Path | None:
    """Returns the record, or None if no outbox can be written or the fault lies inside the writable folder."""
    here = Path.cwd().resolve()
    for folder in _folders_down_to(here):
        if Path(kept.refused).is_relative_to(folder) and os.access(folder, os.W_OK):
            return None
        owner = project_at(folder)
        kept = kept._replace(folder=here.relative_to(folder).as_posix())
        with suppress(InputError, OSError):
            path = owner.private_folder(owner.local / FOLDER) / f"{time.time_ns()}-{os.getpid()}.json"
            record = {"format": FORMAT, "seal": _seal(owner), **kept._asdict()}
            write_atomic(path, json.dumps(record, indent=2).encode(), 0o600, durable=True)
            return path
    return None


def file_kept(here: Path, in_all_worktrees: bool = True) -> list[str]:
    """Run the kept commands, oldest first. Returns a report on each that left the outbox."""
    folders = _folders_down_to(here)
    if in_all_worktrees:
        folders += _worktrees(folders[0])
    reports: list[str] = []
    for folder in dict.fromkeys(folders):
        if os.path.isdir(folder / SOURCE / "local" / FOLDER):
            with suppress(OSError, ValueError):  # What cannot be filed now stays for the next try.
                reports += _file_outbox(project_at(folder))
    return reports


def _folders_down_to(here: Path) -> list[Path]:
    """A session may have started in any folder between the project's root and this one."""
    project = find_project(here)
    if project:
        root = project.root
    else:
        root = Git(here).top or here
    below = [folder for folder in reversed((here, *here.parents)) if folder.is_relative_to(root)]
    return below or [here]


def _worktrees(root: Path) -> Iterator[Path]:
    """The same project in each worktree of the repository, since they share the personal store."""
    git = Git(root)
    if not git.common_dir:
        return
    yield git.common_dir.parent / git.prefix
    for link in sorted(git.common_dir.glob("worktrees/*/gitdir")):
        with suppress(OSError):
            yield (link.parent / os.fsdecode(read_bytes(link) or b"").strip()).parent / git.prefix


def _seal(owner: Workspace) -> str:
    """The seal without the folder's name, so that a record is still filed after a rename."""
    return (seal(owner) or "").removesuffix(str(owner.root))


def _file_outbox(owner: Workspace) -> Iterator[str]:
    outbox = owner.local / FOLDER
    if not owner.has_unlinked(outbox) or not os.access(outbox, os.W_OK):
        return
    with locked(outbox):
        for path in sorted(outbox.glob("[!.]*.json")):
            kept = _read(owner, path)
            if kept is None:
                continue
            report = _file_one(owner, path, kept)
            if report is None:
                return  # A later command may depend on this one.
            yield report
        _remove_if_empty(owner)


def _read(owner: Workspace, path: Path) -> Kept | None:
    """None for a record that is damaged, of another format, or came with the checkout."""
    try:
        record = json.loads(read_state(owner, path) or b"")
        kept = Kept(*(record[field] for field in Kept._fields))
        is_ours = record["format"] == FORMAT and record["seal"] and record["seal"] == _seal(owner)
        is_text = all(isinstance(text, str) for text in (*kept.arguments, *kept[1:]))
        if is_ours and is_text and may_keep(kept.arguments) and owner.contains(owner.root / kept.folder):
            return kept
    except (KeyError, RecursionError, TypeError, ValueError):
        pass
    return None


def _file_one(owner: Workspace, path: Path, kept: Kept) -> str | None:
    """None if the command must wait."""
    import subprocess

    if not _is_writable(Path(kept.refused).parent):
        return None
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "agnostic_ai", *kept.arguments],
            cwd=_nearest_folder(owner.root / kept.folder),
            env=os.environ | {FILING: f"{kept.head}:{kept.branch}"},
            input=kept.stdin.encode(errors="replace"),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        return None
    if done.returncode == STILL_REFUSED or done.returncode < 0:
        return None
    command = f"`agnostic-ai {' '.join(kept.arguments[:2])}`"
    output = done.stdout.decode(errors="replace").strip()
    if done.returncode:
        failed = path.replace(path.with_suffix(".failed"))
        return f"The kept {command} failed, and its text stays in {failed}: {output}"
    path.unlink()
    return f"Filed the kept {command}: {output}"


def _nearest_folder(path: Path) -> Path:
    return next(folder for folder in (path, *path.parents) if os.path.isdir(folder))


def _is_writable(folder: Path) -> bool:
    return os.access(_nearest_folder(folder.absolute()), os.W_OK)


def _remove_if_empty(owner: Workspace) -> None:
    """A folder that is no project is left as it was found."""
    with suppress(OSError):
        (owner.local / FOLDER).rmdir()
        if os.listdir(owner.local) == [".gitignore"] and os.listdir(owner.source) == ["local"]:
            (owner.local / ".gitignore").unlink()
            owner.local.rmdir()
            owner.source.rmdir()
