"""Recognises what the Go program of the same name wrote, so that sync takes it over and doubles nothing."""

from __future__ import annotations

import json
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import InputError
from agnostic_ai.base.workspace import MANIFEST_NAMES, SOURCE
from agnostic_ai.formats.address import ABSENT, canonical, lookup, member
from agnostic_ai.formats.markdown.blocks import GENERATED, MARKDOWN, without_go_output
from agnostic_ai.formats.text import read_text, unix_lines
from agnostic_ai.model.context import HEADER
from agnostic_ai.model.outputs import BLOCK, FILE, PATTERNS, Output, is_entry
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import INSTRUCTIONS, Project
from agnostic_ai.model.target import Target
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.native.syntax import parse_native
from agnostic_ai.sync.desired.survey import instruction_files
from agnostic_ai.sync.state.disk import GO_STATE_FILES, Disk
from agnostic_ai.sync.state.documents import as_checked_in, digest, family, holds, open_document
from agnostic_ai.sync.state.ledger import Key, Record
from agnostic_ai.sync.state.lockfile import LOCK
from agnostic_ai.sync.state.places import Places
from agnostic_ai.sync.state.records import Records

# A comment at the top of the file, after any shebang or frontmatter.
_HEADER = rf"(?s)\ufeff?(?:#![^\n]*\n|---\r?\n.*?\n---\r?\n)?\s*(?:<!--|#|//)[^\n]*{GENERATED}"
_PERMISSION_SIDECARS = (".agnostic-ai-permissions.json", ".agnostic-ai-protected.json")
_SIDECARS = (*_PERMISSION_SIDECARS, ".agnostic-ai-mcp-disabled.json")
_SETTINGS_SUFFIXES = (".json", ".jsonc")
_CONFIG_SUFFIXES = (*_SETTINGS_SUFFIXES, ".toml", ".yaml", ".yml")


def has_go_header(data: bytes) -> bool:
    if GENERATED.encode() not in data or HEADER.encode() in data:
        return False
    return bool(re.match(_HEADER, data.decode(errors="replace")))


class GoMigration:
    """Looks only before the first sync, or while the Go program's ledger is there."""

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
        source = disk.workspace.source.as_posix() if disk.workspace.is_global else SOURCE
        self.state_files = self.existing(f"{source}/{name}" for name in GO_STATE_FILES)
        is_first = not records.has_ledger if disk.workspace.is_global else disk.read(LOCK) is None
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
            return _mapping(json.loads(self.data(path)))
        return {}

    @cached_property
    def state(self) -> dict[str, Any]:
        return {key: value for path in self.state_files for key, value in self.json(path).items()}

    @cached_property
    def sums(self) -> dict[str, str]:
        """Its digests, which are ours at full length."""
        sums = _mapping(self.state.get("output_sums")) | _mapping(self.state.get("sums"))
        return {real: str(value)[:32] for path, value in sums.items() if value for real in self.existing([path])}

    @cached_property
    def named(self) -> list[str]:
        """The files that its ledger or its ignore block names."""
        recorded = (path for key in ("outputs", "orphans", "files") for path in _strings(self.state.get(key)))
        return self.existing([*recorded, *self.sums, *self.ignore_block])

    @cached_property
    def ignore_block(self) -> list[str]:
        """The files and folders in the ignore block, if that is its own."""
        return sorted(self.listed) if f"{SOURCE}/{GO_STATE_FILES[0]}" in self.listed else []

    @cached_property
    def headed(self) -> list[str]:
        """The files that start with its header."""
        candidates = [*self.entry_files]
        for target in self.targets:
            for at, option in target.places():
                place = self.paths.named_path(target, at, option)
                if place:
                    candidates.append(place)
                if place and option.endswith("-dir"):
                    for top, _, names in inputs.walk(self.disk.locate(place)):
                        folder = place + top.removeprefix(self.disk.locate(place)).replace(os.sep, "/")
                        candidates += [f"{folder}/{name}" for name in names]
        if not self.disk.workspace.is_global:
            endings = tuple({"/" + posixpath.basename(path) for path in self.entry_files})
            tracked = self.disk.git.tracked
            manifests = tuple(f"/{name}" for name in MANIFEST_NAMES)
            others = tuple(f"{posixpath.dirname(path)}/" for path in tracked if path.endswith(manifests))
            candidates += [path for path in tracked if path.endswith(endings) and not path.startswith(others)]
        return [path for path in self.existing([*self.named, *candidates]) if has_go_header(self.data(path))]

    @cached_property
    def irreplaceable(self) -> list[str]:
        """Its configuration files where no target of ours has a place. They still work, so they stay."""
        if not self.is_evident:
            return []
        return [path for path in self.headed if path.endswith(_CONFIG_SUFFIXES) and not self.places.owners(path)]

    @cached_property
    def copied_assets(self) -> list[str]:
        """Files beside one of its skills that equal the source's. They carry no header of their own."""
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

    @cached_property
    def superseded(self) -> frozenset[str]:
        """Instruction and ignore files that hold only generated text, or a copy of the source's own."""
        if not self.is_looking:
            return frozenset()
        bodies = {spec.body.strip() for spec in self.project.of_kind(INSTRUCTIONS)}
        found = set()
        for path in self.existing(self.entry_files):
            text = unix_lines(self.data(path).decode("utf-8-sig", "replace"))
            is_whole = self.is_untouched(path) and not self.disk.workspace.is_global
            if MARKDOWN.start not in text and (is_whole or without_go_output(text).strip() in bodies):
                found.add(path)
        if self.is_evident:
            found.update(self.whole_ignore_files())
        return frozenset(found)

    def whole_ignore_files(self) -> Iterator[str]:
        """Those with no pattern of the user's. Left beside our block, their lines would outlive the source's."""
        known = {line.strip() for spec in self.project.of_kind("ignore") for line in spec.body.split("\n")}
        places = (self.paths.named_path(t, t.ignore, "ignore-file") for t in self.targets if t.ignore)
        for path in self.existing(filter(None, places)):
            lines = {line.strip() for line in self.data(path).decode("utf-8-sig", "replace").split("\n")}
            is_its_own = path in self.headed or path in self.named
            if is_its_own and all(line in known or GENERATED in line for line in lines if line):
                yield path

    def records_for(
        self, known: Records, files: Mapping[str, Sequence[Output]], with_leftovers: bool
    ) -> dict[Key, Record]:
        """A record for each slot that it wrote and that we have none of. `files` are the wanted outputs."""
        if not self.is_evident:
            return {}
        found: dict[Key, str] = {}
        leftovers = [*self.headed, *self.named, *self.copied_assets] if with_leftovers else []
        for path in dict.fromkeys([*leftovers, *files]):
            outputs = files.get(path, ())
            if outputs and outputs[0].slot != FILE:
                found |= {(path, slot): digest(value) for slot, value in self.shared_slots(path, outputs)}
            elif path.endswith(_SETTINGS_SUFFIXES) and path in _mapping(self.state.get("merged")):
                found |= {(path, slot): digest(value) for slot, value in self.shared_slots(path, ())}
            elif self.is_whole_file(path, bool(outputs)):
                found[path, FILE] = self.sums.get(path) or digest(self.data(path))
        found |= {(path, FILE): digest(self.data(path)) for path in (*self.state_files, *self.sidecars)}
        for sidecar in (path for path in self.sidecars if path.endswith(_PERMISSION_SIDECARS)):
            found |= dict(self.permissions(sidecar))
        own = (*self.state_files, *self.sidecars)
        return {
            key: Record((value,), (), () if key[0] in own else self.places.owners(key[0]), inherited=True)
            for key, value in found.items()
            if not known.owns(key)
        }

    def is_whole_file(self, path: str, is_wanted: bool) -> bool:
        if path in self.headed:  # a harness adds to its own settings, whatever their header says
            return is_wanted or (path not in self.irreplaceable and (self.is_unshared(path) or self.is_untouched(path)))
        if path in self.copied_assets:
            return True
        if is_wanted:
            folders = tuple(line for line in self.ignore_block if line.endswith("/"))
            return path in self.named or (path.startswith(folders) and bool(self.existing([path])))
        # With no header, only its digest proves it. A settings file may have held the user's keys all along.
        return self.is_untouched(path) and bool(self.places.owners(path)) and self.is_unshared(path)

    def is_unshared(self, path: str) -> bool:
        parts = ((t, part.at) for t in self.targets for part in (t.settings, t.mcp, t.hooks) if part)
        return path not in {self.paths.named_path(target, at) for target, at in parts}

    def shared_slots(self, path: str, outputs: Sequence[Output]) -> Iterator[tuple[str, Any]]:
        """Its entries and ignore blocks. In a file that was edited since, only those that still equal the source."""
        slots = [output.slot for output in outputs if output.slot != BLOCK]
        is_edited = path in self.sums and not self.is_untouched(path)
        if not is_edited and all(map(is_entry, slots)) and not (outputs and outputs[0].slot == BLOCK):
            slots += self.recorded_entries(path)
        if not slots or not self.data(path) or path in self.superseded:
            return
        document, wanted = open_document(self.disk.label(path), slots[0], self.data(path)), {o.slot: o for o in outputs}
        for slot in slots:
            value = document.get(slot)
            if value is not ABSENT and (not is_edited or family(slot) == PATTERNS or value == wanted[slot].value):
                yield slot, value

    def recorded_entries(self, path: str) -> list[str]:
        """The single settings and servers that its ledger names; in a file under its header, every one."""
        data = parse_native(read_text(self.data(path), path), self.disk.label(path))
        servers = [t.mcp.address for t in self.targets if t.mcp and self.paths.named_path(t, t.mcp.at) == path]
        keys = _mapping(_mapping(self.state.get("merged")).get(path)).get("keys")
        if not isinstance(keys, list):
            keys = []
        listed = [_mapping(key).get("path", key) for key in keys]
        addresses = [tuple(_strings(address)) for address in listed if _strings(address)]
        if path in self.headed and self.is_untouched(path):
            addresses += [(*base, name) for base in servers for name in _mapping(lookup(data, base))]
            addresses += [] if path in _mapping(self.state.get("merged")) else [(key,) for key in data]
        return [
            canonical(address)
            for address in addresses
            if address[:-1] in servers or not isinstance(lookup(data, address), dict | list)
        ]

    def permissions(self, sidecar: str) -> Iterator[tuple[Key, str]]:
        """The rules that a sidecar says it added to the settings beside it."""
        for target in self.targets:
            path = target.settings and self.paths.named_path(target, target.settings.at)
            for real in self.existing([path] if path else []):
                if posixpath.dirname(real) == posixpath.dirname(sidecar):
                    for decision, rules in self.json(sidecar).items():
                        for rule in _strings(rules):
                            yield (real, canonical(["permissions", decision, member(rule)])), digest(rule)


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _strings(value: Any) -> list[str]:
    if not isinstance(value, list):
        return []
    return [item for item in value if isinstance(item, str) and item.isprintable()]
