"""Finds the files that the Go program left in a project or a home."""

from __future__ import annotations

import json
import os
import posixpath
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import MANIFEST_NAMES, SOURCE
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import Project
from agnostic_ai.model.target import Target
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.sync.desired.survey import instruction_files
from agnostic_ai.sync.migration.marks import GO_STATE_FILES, has_go_header
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import as_checked_in, digest, holds
from agnostic_ai.sync.state.lockfile import LOCK
from agnostic_ai.sync.state.places import Places
from agnostic_ai.sync.state.records import Records

PERMISSION_SIDECARS = (".agnostic-ai-permissions.json", ".agnostic-ai-protected.json")
SETTINGS_SUFFIXES = (".json", ".jsonc")
_SIDECARS = (*PERMISSION_SIDECARS, ".agnostic-ai-mcp-disabled.json")
_CONFIG_SUFFIXES = (*SETTINGS_SUFFIXES, ".toml", ".yaml", ".yml")


class GoTraces:
    """The search runs only before the first sync, or while the Go program's ledger is there."""

    def __init__(
        self, disk: Disk, records: Records, project: Project, targets: Sequence[Target], listed: frozenset[str]
    ) -> None:
        """`listed` are the paths in the ignore block."""
        self.disk = disk
        self.records = records
        self.project = project
        self.targets = targets
        self.listed = listed
        self.paths = Paths(project.manifest, resolve_locations(disk.workspace, targets))
        self.places = Places(disk.workspace, project.manifest)
        if disk.workspace.is_global:
            source, is_first = disk.workspace.source.as_posix(), not records.has_ledger
        else:
            source, is_first = SOURCE, disk.read(LOCK) is None
        self.state_files = self.existing(f"{source}/{name}" for name in GO_STATE_FILES)
        self.is_looking = is_first or bool(self.state_files)

    def existing(self, paths: Iterable[str]) -> list[str]:
        """The real names of those that are files which sync may change."""
        found = []
        for path in paths:
            with suppress(InputError, ValueError):
                if inputs.is_file(self.disk.locate(path)):
                    found.append(self.disk.writable(path))
        return list(dict.fromkeys(found))

    def data(self, path: str) -> bytes:
        found = self.disk.read(path)
        return found.data if found else b""

    def json(self, path: str) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            return as_mapping(json.loads(self.data(path)))
        return {}

    @cached_property
    def state(self) -> dict[str, Any]:
        return {key: value for path in self.state_files for key, value in self.json(path).items()}

    @cached_property
    def sums(self) -> dict[str, str]:
        """The digest of each file as the Go program wrote it. Ours are the same hash, cut to 32 digits."""
        sums = as_mapping(self.state.get("output_sums")) | as_mapping(self.state.get("sums"))
        return {real: str(value)[:32] for path, value in sums.items() if value for real in self.existing([path])}

    @cached_property
    def named(self) -> list[str]:
        """The files that the Go program's ledger or ignore block names."""
        recorded = (path for key in ("outputs", "orphans", "files") for path in as_strings(self.state.get(key)))
        return self.existing([*recorded, *self.sums, *self.ignore_block])

    @cached_property
    def ignore_block(self) -> list[str]:
        """The files and folders in the ignore block, if the Go program wrote that block."""
        if f"{SOURCE}/{GO_STATE_FILES[0]}" not in self.listed:
            return []
        return sorted(self.listed)

    @cached_property
    def headed(self) -> list[str]:
        """The files that start with the Go program's header."""
        candidates = [*self.named, *self.entry_files, *self._files_in_places()]
        if not self.disk.workspace.is_global:
            candidates += self._nested_entry_files()
        return [path for path in self.existing(candidates) if has_go_header(self.data(path))]

    def _files_in_places(self) -> Iterator[str]:
        for target in self.targets:
            for at, option in target.places():
                place = self.paths.named_path(target, at, option)
                if not place:
                    continue
                yield place
                if option.endswith("-dir"):
                    yield from self._files_beneath(place)

    def _files_beneath(self, place: str) -> Iterator[str]:
        located = self.disk.locate(place)
        for top, _, names in inputs.walk(located):
            folder = place + top.removeprefix(located).replace(os.sep, "/")
            yield from (f"{folder}/{name}" for name in names)

    def _nested_entry_files(self) -> list[str]:
        """The tracked instruction files in subfolders, but for those of a nested project."""
        endings = tuple({"/" + posixpath.basename(path) for path in self.entry_files})
        tracked = self.disk.git.tracked
        manifests = tuple(f"/{name}" for name in MANIFEST_NAMES)
        nested_projects = tuple(f"{posixpath.dirname(path)}/" for path in tracked if path.endswith(manifests))
        return [path for path in tracked if path.endswith(endings) and not path.startswith(nested_projects)]

    @cached_property
    def irreplaceable(self) -> list[str]:
        """The Go program's configuration files that no target of ours can write. They still work, so they stay."""
        if not self.is_evident:
            return []
        return [path for path in self.headed if path.endswith(_CONFIG_SUFFIXES) and not self.places.owners(path)]

    @cached_property
    def copied_assets(self) -> list[str]:
        """The files beside a generated skill that equal the source's. They carry no header of their own."""
        skills = {spec.name: spec.assets for spec in self.project.of_kind("skills")}
        return [
            path
            for folder, entry in map(posixpath.split, self.headed)
            if entry == "SKILL.md"
            for name, asset in skills.get(posixpath.basename(folder), {}).items()
            for path in self.existing([f"{folder}/{name}"])
            if path == f"{folder}/{name}" and holds(self.data(path), asset.data)
        ]

    @cached_property
    def entry_files(self) -> list[str]:
        return sorted(set(instruction_files(self.paths, self.project, self.targets)))

    @cached_property
    def sidecars(self) -> list[str]:
        places = (self.paths.named_path(t, at, option) for t in self.targets for at, option in t.places())
        folders = {posixpath.dirname(place) for place in places if place}
        return self.existing(posixpath.join(folder, name) for folder in sorted(folders) for name in _SIDECARS)

    @cached_property
    def is_evident(self) -> bool:
        """Whether the Go program has run here."""
        signs = self.is_looking and (self.state_files or self.sidecars or self.headed)
        return bool(signs or self.ignore_block)

    def is_untouched(self, path: str) -> bool:
        data = self.data(path)
        return self.sums.get(path) in (digest(data), digest(as_checked_in(data)))

    def is_unshared(self, path: str) -> bool:
        """Whether the file is no settings file, which a harness and its user also write."""
        parts = ((t, part.at) for t in self.targets for part in (t.settings, t.mcp, t.hooks) if part)
        return path not in {self.paths.named_path(target, at) for target, at in parts}


def as_mapping(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    return {}


def as_strings(value: Any) -> list[str]:
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, str) and item.isprintable()]
