"""Finds the instruction files, and tells what part each plays beside the others in its folder."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from agnostic_ai.base.errors import InputError
from agnostic_ai.formats.markdown.blocks import hand_written
from agnostic_ai.formats.markdown.imports import Import, imports_in, without_import_lines
from agnostic_ai.importing.edits import prose
from agnostic_ai.importing.job import Job
from agnostic_ai.model.outputs import FILE
from agnostic_ai.model.target import SHARED_FILE, At, Target
from agnostic_ai.native.instruction_names import names_in

# A file that names a longer one in this many characters or fewer is there to point at it.
_SIGNPOST_SIZE = 300
_SUPPLEMENT_SIZE = 1500


class EntryFile(NamedTuple):
    path: str
    folder: str  # The root is ''.
    owners: tuple[Target, ...]  # These targets read the file.
    is_legacy: bool = False  # It has an older name, such as `.cursorrules`.


class Role(Enum):
    TEXT = "It holds instructions for every harness."
    BRIDGE = "It only imports the shared file."
    SIGNPOST = "It is the shared file, and only says to read another."
    SUPPLEMENT = "It builds on another file, for its own harness."
    SECOND = "Its harness loads it besides a main file, whose text is different."


def find_entry_files(job: Job) -> dict[str, EntryFile]:
    """Each file by its real path. Those of the harnesses that were asked for come first."""
    files: dict[str, EntryFile] = {}
    for path, folder, target in _readings(job):
        if path and job.tree.read(path):
            known = files.get(path, EntryFile(path, folder, ()))
            if target not in known.owners:
                files[path] = known._replace(owners=(*known.owners, target))
    files = dict(sorted(files.items(), key=lambda found: not job.is_asked(found[1].owners)))
    for target in job.readers:
        for path in _legacy_files(job, target):
            if target.name in job.asked or _is_converted_output(job, path):
                files.setdefault(path, EntryFile(path, "", (target,), is_legacy=True))
    return files


def _is_converted_output(job: Job, path: str) -> bool:
    return bool(job.converted.specs) and job.converted.is_output(job.tree.text(path))


def _readings(job: Job) -> Iterator[tuple[str | None, str, Target]]:
    tree = job.tree
    for target in job.readers:
        yield from ((path, "", target) for path in own_files(job, target))
    for target in job.readers:
        if _loads_shared(job, target):
            yield tree.real(SHARED_FILE), "", target
        yield from ((path, "", target) for path in _fallbacks(job, target))
    for target in job.readers:
        yield from ((tree.real(path), posixpath.dirname(path), target) for path in _in_subfolders(job, target))


def _in_subfolders(job: Job, target: Target) -> list[str]:
    """The target's instruction files below the root. One that git ignores is personal, unless sync wrote it."""
    instructions, tree = target.instructions, job.tree
    if not instructions or not instructions.nested or not instructions.at.project:
        return []
    read = {instructions.at.project}
    if instructions.imports_shared or _loads_shared(job, target):
        read.add(SHARED_FILE)
    found = [f"{top}/{name}" for top, inside in tree.folders.items() for name in sorted(read.intersection(inside))]
    ignored = tree.disk.git.ignored(found)
    return [path for path in found if path not in ignored or tree.is_generated(path)]


def own_files(job: Job, target: Target) -> list[str]:
    instructions = target.instructions
    if instructions is None:
        return []
    places = [job.tree.place(target, instructions.at, "file"), job.tree.place(target, instructions.at)]
    places += [job.tree.place(target, At(path)) for path in instructions.alternatives]
    return list(dict.fromkeys(filter(None, places)))


def _loads_shared(job: Job, target: Target) -> bool:
    """Whether the target gets the shared file's text without that being its own file."""
    instructions, tree = target.instructions, job.tree
    if instructions is None or tree.is_global or not tree.real(SHARED_FILE) or not tree.read(SHARED_FILE):
        return False
    own = [path for path in own_files(job, target) if tree.read(path)]
    if instructions.imports and any(tree.real(SHARED_FILE) in _imported(job, path, tree.text(path)) for path in own):
        return True
    if tree.real(SHARED_FILE) in _fallbacks(job, target) or SHARED_FILE in _chosen_names(job, target):
        return True
    return any(at.project == SHARED_FILE for at in instructions.also_reads)


def _chosen_names(job: Job, target: Target) -> list[str]:
    key = target.instructions and target.instructions.names_key
    path = key and job.tree.place(target, key.at)
    if not key or not path:
        return []
    with suppress(InputError):  # The reader of settings reports it.
        return names_in(job.tree.data(path), key)
    return []


def _fallbacks(job: Job, target: Target) -> list[str]:
    """The files that stand in for the target's own. There are none once it has that."""
    instructions, tree = target.instructions, job.tree
    if instructions is None or tree.is_global or any(map(tree.read, own_files(job, target))):
        return []
    return [path for at in instructions.fallbacks if (path := tree.place(target, at))]


def _legacy_files(job: Job, target: Target) -> Iterator[str]:
    """An instruction file under an older name, which the harness still reads."""
    if job.tree.is_global:
        return
    for name in dict.fromkeys([*target.signs, *filter(None, [target.rules and target.rules.at.project])]):
        if name == SHARED_FILE or not name.endswith(("rules", "hints", ".md")):
            continue
        path = job.tree.real(name)
        if path and os.path.isfile(job.tree.disk.locate(path)) and job.tree.is_open(path, FILE):
            yield path


def _imported(job: Job, path: str, text: str) -> set[str]:
    return {job.tree.disk.follow(found.seen_from(path)) for found in imports_in(text)}


def importers(job: Job, file: EntryFile) -> list[str]:
    """The paths from which the file's imports may start. In the home it is often a link, and then the link's counts."""
    if not job.tree.is_global:
        return [file.path]
    paths = job.tree.paths
    named = (paths.named_path(owner, owner.instructions.at) for owner in file.owners if owner.instructions)
    return [*filter(None, named), file.path]


def imported_files(job: Job, file: EntryFile, found: Import) -> list[str]:
    """The paths that an import in the file may mean."""
    if job.tree.is_global and found.path.startswith("~/"):
        return [f"{job.tree.paths.survey.user_home}{found.path.removeprefix('~')}"]
    return [found.seen_from(importer) for importer in importers(job, file)]


def users_text(job: Job, path: str) -> str:
    return hand_written(job.tree.text(path), job.tree.label(path)).strip("\n").rstrip()


def role_of(job: Job, file: EntryFile, files: Mapping[str, EntryFile]) -> Role:
    """The part that the user's text in the file plays. With `--tidy` and in the home, all text is simply shared."""
    if not job.keeps_places or job.tree.is_global:
        return Role.TEXT
    text = users_text(job, file.path)
    beside = {path: users_text(job, path) for path, other in files.items() if other.folder == file.folder}
    del beside[file.path]
    shared = job.tree.disk.follow(posixpath.join(file.folder, SHARED_FILE))

    if file.path == shared:
        if _points_to_longer(text, beside, _SIGNPOST_SIZE):
            return Role.SIGNPOST
        return Role.TEXT
    imported = _imported(job, file.path, text).intersection(beside)
    if shared in imported:
        rest = without_import_lines(text, lambda found: job.tree.disk.follow(found.seen_from(file.path)) == shared)
        return Role.SUPPLEMENT if rest.strip() else Role.BRIDGE
    if imported or any(_is_mostly_copy(text, other) for other in beside.values()):
        return Role.TEXT
    if _points_to_longer(text, beside, _SUPPLEMENT_SIZE):
        return Role.SUPPLEMENT
    is_aside = len(text) <= _SUPPLEMENT_SIZE < len(beside.get(shared, "")) and _loads_both(file, files[shared])
    if is_aside or _follows_own_file(job, file, beside):
        return Role.SECOND
    return Role.TEXT


def _points_to_longer(text: str, beside: Mapping[str, str], limit: int) -> bool:
    longer = (path for path, other in beside.items() if len(other) > len(text))
    return len(text) <= limit and any(posixpath.basename(path) in text for path in longer)


def beyond_signpost(text: str, files: Mapping[str, EntryFile]) -> str:
    """What a signpost says besides naming another instruction file."""
    names = {posixpath.basename(path) for path in files}
    passages = prose.passages(without_import_lines(text, lambda found: posixpath.basename(found.path) in names))
    return prose.joined(p for p in passages if p.is_substance and not any(name in p.text for name in names))


def _loads_both(file: EntryFile, shared: EntryFile) -> bool:
    return not file.folder and all(owner in shared.owners for owner in file.owners)


def _is_mostly_copy(text: str, other: str) -> bool:
    passages = prose.substance(text)
    return 2 * len(passages & prose.substance(other)) > len(passages)


def _follows_own_file(job: Job, file: EntryFile, beside: Mapping[str, str]) -> bool:
    """Whether the harness loads the file besides one that it prefers, as Claude does `.claude/CLAUDE.md`."""
    for owner in file.owners:
        own = own_files(job, owner)
        if file.path in own:
            preferred = own[: own.index(file.path)]
        else:
            preferred = own
        if not file.folder and (file.is_legacy or file.path in own) and any(map(beside.get, preferred)):
            return True
    return False
