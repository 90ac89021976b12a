"""Moves a project's personal layers to another folder, which may already hold some. A killed move can be run again."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path

from agnostic_ai.base.files import TEMP_SUFFIX, read_bytes, write_atomic
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.stores import BACKUPS, Stores, copy_into

_NUMBERED = re.compile(r"(\d{6})(-.*)")


def move_store(old: Stores, new: Stores, names: list[str], keeps_old: bool) -> None:
    """Move these files and folders. `keeps_old` copies them, for a store that another clone still uses."""
    paths = sorted(path for name in names for path in _files_at(old.personal / name) if old.allows("personal", path))
    _make_room_for_handoffs(paths, new)
    old_index = old.personal_facts / index.INDEX
    if old_index in paths:
        _add_index_lines(old, new)
    # The newest handoff goes first, so that those which a kill leaves behind are again the older ones.
    for path in reversed(paths):
        if path != old_index:
            _copy(path, old, new)
        if not keeps_old:
            path.unlink()
    for name in names:
        remove_empty_folders(old.personal / name)


def _files_at(path: Path) -> list[Path]:
    found = [path]
    for folder, _, names in os.walk(path):
        found += [Path(folder, name) for name in names]
    return [each for each in found if each.is_file() and not each.is_symlink() and not each.name.endswith(TEMP_SUFFIX)]


def remove_empty_folders(top: Path) -> None:
    if top.is_symlink():
        return
    for folder, _, _ in os.walk(top, topdown=False):
        if not os.listdir(folder):
            os.rmdir(folder)


def _make_room_for_handoffs(paths: list[Path], new: Stores) -> None:
    """The handoffs that the new store has were written since the setting changed, so they stay the newest."""
    moving = [path.name for path in paths if path.parent.name == "handoffs" and _NUMBERED.fullmatch(path.name)]
    if not moving:
        return
    folder, highest = new.personal_folder("handoffs"), int(max(moving)[:6])
    for name in sorted(os.listdir(folder), reverse=True):
        if found := _NUMBERED.fullmatch(name):
            (folder / name).rename(folder / f"{int(found[1]) + highest:06}{found[2]}")


def _copy(path: Path, old: Stores, new: Stores) -> None:
    """Of two files with one name that are no facts, the newer stays and the older goes to the backups."""
    name, data = path.relative_to(old.personal), path.read_bytes()
    target = new.personal_folder(name.parent.as_posix()) / name.name
    if path.parent == old.personal_facts:
        target = _place_of_fact(path, new)
    elif path.parent.name == "handoffs" and any(read_bytes(each) == data for each in target.parent.glob("*.md")):
        return
    elif read_bytes(target) not in (None, data):
        older = min(path, target, key=os.path.getmtime)
        copy_into(new.personal_folder(BACKUPS), older)
        if older == path:
            return
    write_atomic(target, data, 0o600, durable=True)
    shutil.copystat(path, target)


def _place_of_fact(path: Path, new: Stores) -> Path:
    """A fact whose name is taken by another text gets a number."""
    target, number = new.personal_facts / path.name, 1
    while read_bytes(target) not in (None, read_bytes(path)):
        number += 1
        target = target.with_name(f"{path.stem}-{number}{path.suffix}")
    return target


def _add_index_lines(old: Stores, new: Stores) -> None:
    moved = [_moved_line(line, old, new) for line in index.read_index(old, "personal")]
    with index.editing(new, "personal") as lines:
        listed = {pointer.target for pointer in index.pointers(lines)}
        lines[:0] = [line for line in moved if line not in lines and index.target_of(line) not in listed]


def _moved_line(line: str, old: Stores, new: Stores) -> str:
    pointer = index.parse_pointer(line)
    if pointer is None:
        return line
    target = pointer.target
    if pointer.fact and (old.personal_facts / target).is_file():
        target = _place_of_fact(old.personal_facts / target, new).name
    elif target.startswith("../") or os.path.isabs(target):
        target = new.link_target("personal", Path(os.path.normpath(old.personal_facts / target)))
    if target == pointer.target:
        return line
    return index.with_target(line, target)
