"""Looks at the tree, so that render need not."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings, InputError
from agnostic_ai.base.workspace import MANIFEST_NAMES
from agnostic_ai.formats.markdown.blocks import hand_written
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.outputs import FILE, Survey, is_entry
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Project
from agnostic_ai.model.target import SHARED_FILE, Target
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.render.instructions.rules import read_rule
from agnostic_ai.sync.desired.skill_links import skill_links
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import user_data
from agnostic_ai.sync.state.records import Records


def survey(
    disk: Disk, records: Records, project: Project, targets: Sequence[Target], superseded: Container[str] = ()
) -> Survey:
    bare = resolve_locations(disk.workspace, targets)
    paths = Paths(project.manifest, bare)
    entry_files = set(instruction_files(paths, project, targets))
    if not paths.is_global:
        entry_files.update(_hidden_below(disk, targets, superseded))
    watched = {path for target in targets for at in target.watched() if (path := paths.named_path(target, at))}
    later = {path for target in targets if target.settings for path in paths.later_files(target, target.settings.at)}
    real = _real_paths(disk, entry_files | watched | _places(disk, paths, project, targets))

    findings = Findings()
    real_entry_files = {real[path] for path in entry_files & real.keys()}
    # A file that import took whole is about to go, so it hides nothing and needs no block.
    real_entry_files -= {path for path in real_entry_files if FILE in records.slots.get(path, ())}
    real_watched = {real[path] for path in watched & real.keys()}
    # Most runs write nothing into the files that a harness lays over its own, so a broken one does not stop the run.
    later_data = _foreign_data(disk, records, {real[path] for path in later & real.keys()}, Findings())
    found = bare._replace(
        links={path: real_path for path, real_path in real.items() if path != real_path},
        hand_written=_hand_written_texts(disk, real_entry_files, superseded, findings),
        foreign=later_data | _foreign_data(disk, records, real_watched, findings),
    )
    findings.raise_errors()
    if paths.is_global:
        from agnostic_ai.native.home_places import with_home_places

        found = with_home_places(found, targets, disk.follow)
    real_paths = Paths(project.manifest, found)
    found = found._replace(
        kept=_kept(disk, real_paths, project),
        past_fallback=frozenset(_past_fallback(disk, real_paths, targets)),
        rule_files=dict(_rule_files(disk, real_paths, targets, set(real.values()))),
    )
    if paths.is_global:
        return found
    return found._replace(git_prefix=disk.git.prefix, closed_folders=closed_folders(disk, project))


def _places(disk: Disk, paths: Paths, project: Project, targets: Sequence[Target]) -> set[str]:
    """The files and folders that the targets write to or read from, any of which may be a link."""
    places = skill_links(disk, paths, project, targets)
    places.update(_usual_rule_files(paths, project, targets))
    for target in targets:
        places.update(filter(None, (paths.named_path(target, at, option) for at, option in target.places())))
        if target.skills:
            places.update(paths.paths(target, target.skills.reads))
    return places


def _real_paths(disk: Disk, paths: set[str]) -> dict[str, str]:
    """A link that leaves the project is left out. It is refused later, if anything must be written there."""
    real = {path: disk.follow(path) for path in paths}
    if disk.workspace.is_global:
        return real
    return {path: real_path for path, real_path in real.items() if not os.path.isabs(real_path)}


def _hand_written_texts(disk: Disk, paths: set[str], superseded: Container[str], findings: Findings) -> dict[str, str]:
    texts = {}
    for path in sorted(paths):
        with findings.collecting():
            if path not in superseded and (text := _hand_written(disk, path)).strip():
                texts[path] = text
    return texts


def _past_fallback(disk: Disk, paths: Paths, targets: Sequence[Target]) -> Iterator[str]:
    """The targets that no longer load the user's fallback, since their own file is there."""
    for target in targets:
        spec = target.instructions
        if spec is None or paths.survey.hand_written.keys().isdisjoint(paths.paths(target, spec.fallbacks)):
            continue
        own = paths.path(target, spec.at, "file")
        if own and inputs.is_file(disk.locate(own)):
            yield target.name


def _foreign_data(disk: Disk, records: Records, paths: set[str], findings: Findings) -> dict[str, Any]:
    """What each settings file holds besides the entries that sync owns."""
    foreign = {}
    for path in sorted(paths):
        with findings.collecting():
            owned = [slot for slot in records.slots.get(path, ()) if is_entry(slot)]
            found = disk.read(path)
            if found and (data := user_data(disk.label(path), found.data, owned)) is not None:
                foreign[path] = data
    return foreign


def _rule_files(
    disk: Disk, paths: Paths, targets: Sequence[Target], readable: Container[str]
) -> Iterator[tuple[str, Any]]:
    """A later file counts only if every clone has it, since it sways the outputs."""
    for target in targets:
        if not target.settings or not target.settings.last_match_wins:
            continue
        later = paths.later_files(target, target.settings.at)
        for path in (*paths.paths(target, (target.settings.at,)), *later):
            found = path in readable and disk.read(path)
            if found and (path not in later or paths.is_global or path in disk.git.tracked):
                with suppress(InputError):
                    yield path, user_data(disk.label(path), found.data, []) or {}


def _kept(disk: Disk, paths: Paths, project: Project) -> dict[str, bytes]:
    specs = [spec for spec in project.specs if spec.kind in ("mcps", "ignore", "environments")]
    files = {path for spec in specs for name in spec.fields.get("places", ()) for path in paths.places_of(spec, name)}
    return {path: found.data for path in sorted(files) if disk.follow(path) == path and (found := disk.read(path))}


def closed_folders(disk: Disk, project: Project) -> frozenset[str]:
    """The rules' folders that are hidden, ignored, part of the source, outside the project or another project."""
    folders = _rule_folders(project)
    closed = {folder for folder in folders if _is_closed(disk, folder)}
    # Git refuses a path that passes through a link, so it is asked about the real folder.
    asked = {f"{disk.follow(folder)}/": folder for folder in sorted(folders - closed)}
    return frozenset(closed.union(asked[path] for path in disk.git.ignored(asked)))


def _rule_folders(project: Project) -> set[str]:
    folders = set()
    for spec in project.of_kind("rules"):
        for target in ("", *(key.removeprefix("x-") for key in spec.fields if key.startswith("x-"))):
            folders.update(read_rule(spec, target).folders())
    return folders


def _is_closed(disk: Disk, folder: str) -> bool:
    parts = folder.split("/")
    if any(part.startswith(".") for part in parts):
        return True
    try:
        disk.writable(f"{folder}/{SHARED_FILE}")
    except InputError:
        return True
    for depth in range(1, len(parts) + 1):
        above = disk.locate("/".join(parts[:depth]))
        if inputs.is_file(above) or any(inputs.lexists(f"{above}/{name}") for name in (".git", *MANIFEST_NAMES)):
            return True
    return False


def _usual_rule_files(paths: Paths, project: Project, targets: Sequence[Target]) -> Iterator[str]:
    """Where a kept rule would get new files. People link those names to the one file that they keep."""
    kept = [spec for spec in project.of_kind("rules") if "places" in spec.fields]
    for target in targets:
        if target.rules and (folder := paths.named_path(target, target.rules.at, "rules-dir")):
            yield from (f"{folder}/{spec.name}{target.rules.suffix}" for spec in kept)


def _hidden_below(disk: Disk, targets: Sequence[Target], superseded: Container[str]) -> Iterator[str]:
    """The files in subfolders that a target falls back on, which a new root file of its own would hide."""
    for spec in (target.instructions for target in targets):
        if not (spec and spec.imports and spec.fallbacks and spec.at.project):
            continue
        own = (disk.follow(path) for path in (spec.at.project, *spec.alternatives))
        if any(
            not os.path.isabs(path) and path not in superseded and _hand_written(disk, path).strip() for path in own
        ):
            continue  # The user's own file hides them already.
        for path in disk.files_named([at.project for at in spec.fallbacks if at.project]):
            yield from (path, f"{posixpath.dirname(path)}/{spec.at.project}")


def _hand_written(disk: Disk, path: str) -> str:
    found = disk.read(path)
    if found is None:
        return ""
    label = disk.label(path)
    return hand_written(read_text(_as_text(found.data), label), label)


def _as_text(data: bytes) -> bytes:
    """A file that we may only look at must not stop the run over its encoding."""
    if b"\0" in data:
        return data
    return data.decode(errors="replace").encode()


def instruction_files(paths: Paths, project: Project, targets: Sequence[Target]) -> Iterator[str]:
    names = {SHARED_FILE}
    for target in targets:
        if spec := target.instructions:
            yield from filter(None, [paths.named_path(target, spec.at, "file")])
            yield from paths.paths(target, (spec.at, *spec.also_reads, *spec.fallbacks, *spec.replaced_by))
            yield from paths.kept_files(target)
            if not paths.is_global:
                yield from spec.alternatives
            names.add(posixpath.basename(spec.at.project or SHARED_FILE))
    if not paths.is_global:
        yield SHARED_FILE
        yield from (f"{folder}/{name}" for folder in _rule_folders(project) for name in names)
