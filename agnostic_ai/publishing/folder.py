"""The folder that a plugin is written to. A record in it says which files an export wrote, and so may change."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import bad_input
from agnostic_ai.base.files import write_atomic
from agnostic_ai.base.workspace import enters_git
from agnostic_ai.formats.structured import parse_mapping
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.globs import is_inner_path
from agnostic_ai.publishing.build import ExportedFile, json_file

RECORD = ".agnostic-ai-export.json"
VERSION = 1


class ExportRecord(NamedTuple):
    about: dict[str, str]
    files: dict[str, list[str]]  # A file has two digests while an export replaces it.


class Changes(NamedTuple):
    write: list[str]
    remove: list[str]
    conflicts: dict[str, str]  # Each path has its reason.


def read_record(folder: Path) -> ExportRecord:
    path = folder / RECORD
    if not os.path.lexists(path):
        return ExportRecord({}, {})
    remedy = "restore it, or export to an empty folder"
    if path.is_symlink() or not path.is_file():
        raise bad_input("this is not a regular file", remedy, str(path))
    data = parse_mapping(read_text(path.read_bytes(), str(path)), str(path))
    if data.get("version") != VERSION:
        raise bad_input(f"this is no export record of version {VERSION}", f"upgrade agnostic-ai, {remedy}", str(path))
    about, files = data.get("about"), data.get("files")
    if not isinstance(about, dict) or not isinstance(files, dict):
        raise bad_input("the record is damaged", remedy, str(path))
    for name, digests in files.items():
        if not is_inner_path(name) or enters_git(name) or not isinstance(digests, list):
            raise bad_input(f"the record is damaged at {name!r}", remedy, str(path))
    return ExportRecord({key: str(value) for key, value in about.items()}, files)


def plan(folder: Path, record: ExportRecord, files: Mapping[str, ExportedFile]) -> Changes:
    changes = Changes([], [], {})
    for name, file in files.items():
        if obstacle := _obstacle(folder, name):
            changes.conflicts[obstacle] = "a link, or a file or folder of the wrong kind, is in the way"
        elif not (folder / name).exists():
            changes.write.append(name)
        elif _is_ours(folder, record, name):
            if _read(folder / name) != file:
                changes.write.append(name)
        elif name in record.files and (folder / name).read_bytes() != file.data:
            changes.conflicts[name] = "it was edited after the last export"
        elif (folder / name).read_bytes() != file.data:
            changes.conflicts[name] = "no export wrote it"
    for name in record.files:
        if name in files or _obstacle(folder, name) or not (folder / name).exists():
            continue
        if _is_ours(folder, record, name):
            changes.remove.append(name)
        else:
            changes.conflicts[name] = "it is no longer exported, but was edited after the last export"
    return changes


def apply(folder: Path, record: ExportRecord, files: Mapping[str, ExportedFile], changes: Changes) -> None:
    """The record is written first too, so that a run which is killed still knows its files."""
    ours = {name: [_digest(file.data)] for name, file in files.items() if name in record.files or name in changes.write}
    folder.mkdir(parents=True, exist_ok=True)
    both = {name: record.files.get(name, []) + ours.get(name, []) for name in record.files | ours}
    _write_record(folder, ExportRecord(record.about, both))
    for name in changes.remove:
        (folder / name).unlink()
        for parent in Path(name).parents[:-1]:
            with suppress(OSError):  # Only an empty folder can be removed.
                (folder / parent).rmdir()
    for name in changes.write:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomic(folder / name, files[name].data, 0o755 if files[name].is_executable else 0o644)
    _write_record(folder, ExportRecord(record.about, ours))


def _write_record(folder: Path, record: ExportRecord) -> None:
    write_atomic(folder / RECORD, json_file({"version": VERSION, **record._asdict()}).data)


def _obstacle(folder: Path, name: str) -> str:
    """The part of the path that keeps a regular file from being there, if there is one."""
    for parent in reversed(Path(name).parents[:-1]):
        path = folder / parent
        if path.is_symlink() or (path.exists() and not path.is_dir()):
            return parent.as_posix()
    path = folder / name
    if path.is_symlink() or (path.exists() and not path.is_file()):
        return name
    return ""


def _is_ours(folder: Path, record: ExportRecord, name: str) -> bool:
    return _digest((folder / name).read_bytes()) in record.files.get(name, ())


def _read(path: Path) -> ExportedFile:
    return ExportedFile(path.read_bytes(), bool(path.stat().st_mode & 0o100))


def _digest(data: bytes) -> str:
    """Git may check the files out with other line ends, which is no edit."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()
