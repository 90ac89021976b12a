"""Points a harness's own memory at the personal store, so that what it saves reaches the others.

The setting holds an absolute path. It goes into the harness's personal file, which is kept out of git and the lock.
"""

from __future__ import annotations

import posixpath
from collections.abc import Container, Iterator, Mapping, Sequence

from agnostic_ai import registry
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.files import read_bytes
from agnostic_ai.base.personal import personal_place
from agnostic_ai.base.workspace import home_workspace
from agnostic_ai.formats.address import ABSENT, canonical
from agnostic_ai.model.globs import is_recordable_name
from agnostic_ai.model.outputs import PATTERNS, Output
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Manifest
from agnostic_ai.model.target import Target
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.sync.desired import ignoring
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import digest, open_document
from agnostic_ai.sync.state.records import Records

KIND = "memory"


def memory_pointers(
    disk: Disk, records: Records, manifest: Manifest, targets: Sequence[Target], files: Mapping[str, Sequence[Output]]
) -> Iterator[Output]:
    """`files` are the other outputs: a settings spec may hold the user's own choice."""
    if "memory" in manifest.builtins:
        for target in targets:
            yield from _pointer_outputs(disk, records, manifest, target, files)


def _pointer_outputs(
    disk: Disk, records: Records, manifest: Manifest, target: Target, files: Mapping[str, Sequence[Output]]
) -> list[Output]:
    if not (memory := target.memory):
        return []
    keeper, personal = personal_place(disk.workspace, manifest.data)
    store, path = personal / "memory", str(memory.settings[0].project)
    if disk.follow(path) != path or path in disk.git.tracked or not keeper.has_unlinked(store):
        return []
    if not is_recordable_name(str(store)):  # A settings file cannot hold a path that is not UTF-8.
        return []
    slot = canonical((memory.folder_key,))
    pointer = Output(path, slot, store.as_posix(), KIND, (target.name,), (manifest.file,))
    ignores = list(_kept_from_git(disk, records, pointer, files))
    is_in_source = any(out.slot == slot for at in memory.settings for out in files.get(at.project or "", ()))
    if not is_in_source and not _is_set_by_user(disk, records, target, pointer):
        return [pointer, *ignores]
    if disk.read(path):  # A file that sync has hidden from git stays hidden.
        return [output for output in ignores if output.key in records.ledger.records]
    return []


def is_pointer(key: tuple[str, str], targets: Sequence[str]) -> bool:
    """Changing this setting by hand is how the user takes it over, so that is no conflict."""
    memories = (registry.get_target(name).memory for name in targets if registry.canonical_name(name))
    return any(key == (each.settings[0].project, canonical((each.folder_key,))) for each in memories if each)


def _is_set_by_user(disk: Disk, records: Records, target: Target, pointer: Output) -> bool:
    assert target.memory
    home = Paths(Manifest("", {}), resolve_locations(home_workspace(), [target]))
    project_files = [at.project for at in target.memory.settings if at.project]
    record = records.ledger.records.get(pointer.key)
    for path in (*project_files, *home.paths(target, target.memory.settings)):
        if path in project_files and not disk.workspace.contains(disk.workspace.root / path):
            continue
        try:
            value = open_document(path, pointer.slot, read_bytes(disk.workspace.root / path)).get(pointer.slot)
        except (InputError, OSError):
            return True  # A file that cannot be read may well hold the setting, and must not stop the sync.
        if value is ABSENT or (path == pointer.path and value == pointer.value):
            continue
        if path != pointer.path or not record or digest(value) not in record.digests:
            return True
    return False


def ignore_file_beside(
    disk: Disk, records: Records, output: Output, taken: Container[str], more_names: Sequence[str] = ()
) -> Output | None:
    """An ignore file that ignores itself, which holds even if `git init` comes later. None if the user has one."""
    folder, name = posixpath.split(output.path)
    path = posixpath.join(folder, ".gitignore")
    lines = [f"/{each}" for each in (".gitignore", name, *more_names)]
    beside = output._replace(path=path, slot=PATTERNS, value="\n".join(lines))
    is_free = path not in taken and disk.follow(path) == path and path not in disk.git.tracked
    if is_free and not ignoring.has_user_content(disk, records, frozenset(), [beside]):
        return beside
    return None


def _kept_from_git(disk: Disk, records: Records, pointer: Output, taken: Container[str]) -> Iterator[Output]:
    if beside := ignore_file_beside(disk, records, pointer, taken):
        yield beside
    else:
        for block in ignoring.personal_block(disk, [pointer.path], pointer.specs[0]):
            yield block._replace(slot=f"{block.slot} {KIND}")
