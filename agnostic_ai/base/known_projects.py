"""The projects that this machine has seen, and the history by which each is recognised. The records are in the home."""

import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import read_bytes, write_atomic
from agnostic_ai.base.git import Git
from agnostic_ai.base.histories import git_at, has_commit, history_of
from agnostic_ai.base.workspace import home_workspace

FORMAT = 1
MARKER = "project.json"  # A store in the home names its project's history in this file.


class KnownProject(NamedTuple):
    root: Path  # This is the project's folder in the main checkout.
    history: str = ""  # It is empty if the project has nothing by which another machine could know it.
    store: str = ""  # This names the personal store in the home. It is empty if the checkout holds the store.
    repository: int = 0  # The inode of the git folder shows when another repository has taken the project's path.


def home_stores_folder() -> Path:
    return home_workspace().local / "projects"


def stores_in_home() -> list[Path]:
    folder = home_stores_folder()
    if not inputs.is_dir(folder):
        return []
    return sorted(Path(entry.path) for entry in inputs.scan(folder) if entry.is_dir())


def read_record(path: Path) -> dict[str, Any]:
    """The fields of a JSON record. A missing or damaged one has none."""
    try:
        fields = dict(json.loads(read_bytes(path) or b""))
        is_newer = fields["format"] > FORMAT
    except (KeyError, RecursionError, TypeError, ValueError):
        return {}
    if is_newer:
        message = f"written in format {fields['format']}, by a newer release"
        raise bad_input(message, "upgrade agnostic-ai", home_workspace().label(path))
    return fields


def record_bytes(**fields: Any) -> bytes:
    return json.dumps({"format": FORMAT, **fields}, indent=2).encode() + b"\n"


def known_project(root: Path) -> KnownProject | None:
    project = _read_project(_record_path(root))
    if project and project.root == root:
        return project
    return None


def known_projects() -> list[KnownProject]:
    folder = home_workspace().local / "known"
    if not inputs.is_dir(folder):
        return []
    paths = sorted(Path(entry.path) for entry in inputs.scan(folder) if entry.name.endswith(".json"))
    return list(filter(None, map(_read_project, paths)))


def remember(project: KnownProject) -> None:
    home, path = home_workspace(), _record_path(project.root)
    if project.store and project.history:
        marker = home.private_folder(home_stores_folder() / project.store) / MARKER
        write_atomic(marker, record_bytes(history=project.history))
    home.private_folder(path.parent)
    write_atomic(path, record_bytes(**project._asdict() | {"root": str(project.root)}), 0o600)


def _record_path(root: Path) -> Path:
    return home_workspace().local / "known" / f"{root.name[:40]}-{crc32(os.fsencode(root)):08x}.json"


def _read_project(path: Path) -> KnownProject | None:
    fields = read_record(path)
    try:
        return KnownProject(Path(fields["root"]), fields["history"], fields["store"], fields["repository"])
    except (KeyError, TypeError):
        return None


def repository_of(root: Path) -> int:
    folder = Git(root).common_dir
    if folder is None or not inputs.is_dir(folder):
        return 0
    return inputs.inode(folder)


def history_in(store: Path) -> str:
    return str(read_record(store / MARKER).get("history", ""))


def home_store(root: Path) -> Path:
    """The project's store in the home. A clone or a renamed folder gets the one that its history already has."""
    project = known_project(root)
    if project and project.store and project.repository == repository_of(root):
        return home_stores_folder() / project.store
    by_path, stores = store_named_for(root), stores_in_home()
    if not stores or (by_path in stores and not history_in(by_path)):
        return by_path
    history = history_of(root)
    if not history:
        return by_path
    for store in (by_path, *stores):
        if history_in(store) == history:
            return store
    for store in stores:
        if not history_in(store) and _was_left_by(store, root):
            return store
    if by_path in stores:  # Another project had this path before.
        return by_path.with_name(f"{root.name}-{history[:10]}")
    return by_path


def store_named_for(root: Path) -> Path:
    import hashlib

    return home_stores_folder() / f"{root.name}-{hashlib.sha256(os.fsencode(root)).hexdigest()[:10]}"


def _was_left_by(store: Path, root: Path) -> bool:
    """A store of 1.0.0 names no history, but its last handoff names a commit, and the folder that has since gone."""
    if not inputs.is_dir(store / "handoffs"):
        return False
    names = sorted(entry.name for entry in inputs.scan(store / "handoffs") if entry.name[:1].isdecimal())
    if not names:
        return False
    text = (read_bytes(store / "handoffs" / names[-1]) or b"").decode(errors="replace")
    header = dict(re.findall(r"""(?m)^(head|worktree): ["']?(.*?)["']?$""", text.partition("\n---\n")[0]))
    worktree, git = header.get("worktree", ""), git_at(root)
    if not worktree or inputs.exists(worktree) or not f"{worktree}/".endswith(f"/{git.prefix}"):
        return False
    return has_commit(git, header.get("head", ""))
