"""What exists only on this machine: the memory, handoffs and archive, and the secrets and data that git lacks."""

from __future__ import annotations

import os
from pathlib import PurePath

from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.guards.files.secrets import secret_kind

_STORES = ("local", "memory", "vault")
# The last three mark the data folders of PostgreSQL, MySQL and MongoDB.
_DATABASE_NAMES = (".db", ".sqlite", ".sqlite3", ".duckdb", ".rdb", "pg_version", "ibdata1", "wiredtiger")
_TERRAFORM_NAMES = (".tfstate", ".tfvars")
_REBUILT = ("state", "backups")  # These folders of `local/` hold no memory.


def is_memory(path: str) -> bool:
    """Whether the path is the source folder, or lies in one of its stores."""
    parts = PurePath(path).parts
    if SOURCE not in parts:
        return False
    inner = parts[parts.index(SOURCE) + 1 :]
    if not inner:
        return True
    is_rebuilt = inner[0] == "local" and len(inner) > 1 and inner[1] in _REBUILT
    return inner[0] in _STORES and not is_rebuilt


def is_record(path: str) -> bool:
    """Whether the file is a handoff or an archived session. Unlike a fact, it is never written again."""
    inner = PurePath(path).as_posix().partition(f"/{SOURCE}/")[2]
    return inner.startswith(("local/archive/", "local/handoffs/")) and _has_content(path)


def lone_env_file(path: str) -> str:
    """The env file at this path or right inside this folder, if it has content that git lacks."""
    for file in _files_at(path):
        if is_env_file(os.path.basename(file)) and _has_content(file) and not _is_backup(file):
            from agnostic_ai.guards.files.worktree import is_committed

            if not is_committed(file):
                return file
    return ""


def lone_credentials(path: str) -> str:
    """The path, if it is a key or a credentials file in the home's own folders."""
    is_in_home = path.startswith(os.path.join(os.path.expanduser("~"), "."))
    if is_in_home and _has_content(path) and secret_kind(path):
        return path
    return ""


def lone_database(path: str) -> str:
    """The database at this path or right inside this folder, if git lacks it and it is not named for tests."""
    for file in _files_at(path):
        name = os.path.basename(file).lower()
        if name.endswith(_DATABASE_NAMES) and "test" not in name and "cache" not in name and _has_content(file):
            from agnostic_ai.guards.files.worktree import is_committed

            if name != "thumbs.db" and not is_committed(file):
                return file
    return ""


def lone_key_or_state(path: str) -> str:
    """The old key, credentials or Terraform file at this path or right inside this folder, if git lacks it."""
    from agnostic_ai.guards.files.lone_files import is_old
    from agnostic_ai.guards.files.worktree import is_committed

    if ".terraform" in PurePath(path).parts:  # Its state file holds only the backend's settings.
        return ""
    for file in _files_at(path):
        is_candidate = _has_content(file) and is_old(file) and not _is_backup(file)
        if is_candidate and (file.endswith(_TERRAFORM_NAMES) or secret_kind(file)) and not is_committed(file):
            return file
    return ""


def holds_precious(path: str) -> bool:
    return is_memory(path) or bool(lone_env_file(path) or lone_database(path) or lone_key_or_state(path))


def _files_at(path: str) -> list[str]:
    if os.path.isdir(path) and not os.path.islink(path) and os.access(path, os.R_OK):
        return [os.path.join(path, name) for name in sorted(os.listdir(path))]
    return [path]


def _has_content(file: str) -> bool:
    return os.path.isfile(file) and not os.path.islink(file) and os.path.getsize(file) > 0


def _is_backup(file: str) -> bool:
    return file.endswith((".bak", ".backup", ".tmp", ".old", ".orig", "~"))
