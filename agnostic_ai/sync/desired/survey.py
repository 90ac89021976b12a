"""Looks at the tree, so that render need not."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Container, Iterator, Sequence

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings, InputError
from agnostic_ai.base.workspace import MANIFEST_NAMES
from agnostic_ai.formats.markdown.blocks import hand_written
from agnostic_ai.formats.text import read_text
from agnostic_ai.model.outputs import Survey, is_entry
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
    paths, findings = Paths(project.manifest, bare), Findings()
    entry_files = set(instruction_files(paths, project, targets))
    entry_files.update(() if paths.is_global else _hidden_below(disk, targets, superseded))
    watched = {path for target in targets for at in target.watched() if (path := paths.named_path(target, at))}
    places = {path for t in targets for at, option in t.places() if (path := paths.named_path(t, at, option))}
    places |= {path for t in targets if t.skills for path in paths.paths(t, t.skills.reads)}
    places |= skill_links(disk, paths, project, targets)
    places.update(_usual_rule_files(paths, project, targets))
    real = {path: disk.follow(path) for path in entry_files | watched | places}
    # A link that leaves the project is refused later, under its own name, if anything must be written there.
    real = {path: found for path, found in real.items() if paths.is_global or not os.path.isabs(found)}

    texts, foreign = {}, {}
    for path in sorted({real[path] for path in entry_files & real.keys()}):
        with findings.collecting():
            if path not in superseded and (text := _hand_written(disk, path)).strip():
                texts[path] = text
    for path in sorted({real[path] for path in watched & real.keys()}):
        with findings.collecting():
            owned = [slot for slot in records.slots.get(path, ()) if is_entry(slot)]
            if (found := disk.read(path)) and (data := user_data(disk.label(path), found.data, owned)) is not None:
                foreign[path] = data
    findings.raise_errors()
    links = {path: found for path, found in real.items() if path != found}
    found_here = bare._replace(links=links, hand_written=texts, foreign=foreign, kept=_kept(disk, project))
    if paths.is_global:
        return found_here
    return found_here._replace(git_prefix=disk.git.prefix, closed_folders=closed_folders(disk, project))


def _kept(disk: Disk, project: Project) -> dict[str, bytes]:
    specs = [spec for spec in project.specs if spec.kind in ("mcps", "ignore", "environments")]
    paths = {path for spec in specs for name in spec.fields.get("places", ()) for path in spec.places(name)}
    return {path: found.data for path in sorted(paths) if disk.follow(path) == path and (found := disk.read(path))}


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
            continue  # the user's own file hides them already
        for path in disk.files_named([at.project for at in spec.fallbacks if at.project]):
            yield from (path, f"{posixpath.dirname(path)}/{spec.at.project}")


def _hand_written(disk: Disk, path: str) -> str:
    found, label = disk.read(path), disk.label(path)
    return hand_written(read_text(_as_text(found.data), label), label) if found else ""


def _as_text(data: bytes) -> bytes:
    """A file that we may only look at must not stop the run over its encoding."""
    return data if b"\0" in data else data.decode(errors="replace").encode()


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
