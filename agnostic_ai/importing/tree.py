"""The harnesses' files as import sees them: where they are, and which parts sync owns."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from agnostic_ai import registry
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.env_files import is_env_file
from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.base.file_names import DOWNLOAD_IT, NOT_DOWNLOADED, composed, is_placeholder, stray_copies
from agnostic_ai.base.litter import is_litter
from agnostic_ai.base.workspace import MANIFEST_NAMES
from agnostic_ai.formats.address import ABSENT, Step, lookup
from agnostic_ai.formats.markdown.blocks import GENERATED
from agnostic_ai.formats.markdown.imports import with_imports
from agnostic_ai.formats.text import read_text
from agnostic_ai.importing.items import Remark, Report
from agnostic_ai.model.globs import is_recordable_name
from agnostic_ai.model.outputs import FILE, OnDisk
from agnostic_ai.model.paths import Paths
from agnostic_ai.model.spec import LOCAL, PROJECT
from agnostic_ai.model.target import At, Target
from agnostic_ai.native.forms import earlier_folders, singular
from agnostic_ai.native.home_places import with_home_places
from agnostic_ai.native.locations import resolve_locations
from agnostic_ai.native.syntax import parse_native
from agnostic_ai.source.reader import MAX_ASSET_BYTES, MAX_SPEC_BYTES
from agnostic_ai.sync.desired.unmanaged import is_unmanaged
from agnostic_ai.sync.planning.verdicts import EDITED, FINE, LEFTOVER, MISSING, STALE, Verdict
from agnostic_ai.sync.run import Run
from agnostic_ai.sync.state.merges import refuse_conflict
from agnostic_ai.sync.state.places import folder_above_usual_place

_NOT_OURS = {"node_modules", "vendor", "third_party", "site-packages", "venv", "fixtures", "__fixtures__", "testdata"}


def is_worth_reading(name: str) -> bool:
    return not is_litter(name) and name not in ("node_modules", ".venv")


class Tree:
    def __init__(self, run: Run, report: Report) -> None:
        self.disk = run.disk
        self.boundary = Boundary(run.disk.workspace, run.disk.git)
        self.report = report
        self.manifest = run.source.shared.manifest
        self.is_global = run.disk.workspace.is_global
        survey = resolve_locations(run.disk.workspace, registry.all_targets())
        if self.is_global:
            survey = with_home_places(survey, registry.all_targets(), run.disk.follow)
        self.paths = Paths(self.manifest, survey)
        self.verdicts = {verdict.key: verdict for verdict in run.plan.verdicts}
        self.written = {path for path, _ in self.verdicts}
        self._locked = run.records.lock.owned
        personal = {spec.file for spec in run.source.personal.specs if spec.layer == LOCAL}
        self.personal_outputs = {
            verdict.path
            for verdict in run.plan.verdicts
            if not personal.isdisjoint(verdict.origin.specs) or not run.selection.is_for_team(verdict.origin.targets)
        }
        self.is_source_empty = not any(spec.layer == PROJECT for spec in run.source.shared.specs)
        self.settled: set[tuple[str, str]] = set()  # An earlier step has dealt with these slots.
        self._data: dict[str, dict[str, Any]] = {}

    @property
    def parsed(self) -> set[str]:
        """The structured files that a reader has gone through."""
        return set(self._data)

    def label(self, path: str) -> str:
        return self.disk.label(path)

    def leave(self, path: str, why: str) -> None:
        self.report.left.append(Remark(self.label(path.rstrip("/")) + "/" * path.endswith("/"), why))

    def place(self, target: Target, at: At, option: str = "") -> str | None:
        path = self.paths.named_path(target, at, option)
        return path and self.real(path)

    def real(self, path: str) -> str | None:
        """Where the path leads. None if sync would not write there, since then the content cannot be handed over."""
        try:
            real = self.disk.writable(path)
        except InputError:
            if os.path.lexists(self.disk.locate(path)):
                self.leave(path, "it is a link that leads out of the project, or into the source")
            return None
        if is_unmanaged(self.disk, self.manifest, path):
            return None
        if reason := self._reason_against_reading(path, real):
            self.leave(path, f"it leads to {real}, which {reason}; copy that into the source if you want it there")
            return None
        return real

    def _reason_against_reading(self, path: str, real: str) -> str:
        """A checkout's link or manifest must not make import copy one of the user's private files into the source."""
        if self.is_global or real in self.written or not os.path.isfile(self.disk.locate(real)):
            return ""
        above, root = folder_above_usual_place(real), self.disk.workspace.root
        if above == "" or (above and real == path) or real in self.disk.git.tracked:
            return ""
        if real != path and self.boundary.is_in_git and not self.boundary.is_tracked(root / path):
            return ""
        return self.boundary.reason_against(root / real)

    def is_open(self, path: str, slot: str) -> bool:
        """Whether the slot holds something that the source lacks. With no specs at all, old outputs do too."""
        verdict = self.verdicts.get((path, slot))
        if (path, slot) in self.settled or (verdict and verdict.state == FINE):
            return False
        return verdict is None or self.is_source_empty or verdict.state not in (STALE, LEFTOVER)

    def is_edited(self, path: str, slot: str) -> bool:
        return (path, slot) in self.verdicts and self.verdicts[path, slot].state == EDITED

    def is_traceable_edit(self, path: str, slot: str) -> bool:
        """An empty source may have been deleted, and is then rebuilt from the outputs. Builtins and packs remain."""
        if not self.is_edited(path, slot):
            return False
        verdict = self.verdicts[path, slot]
        if not self.is_source_empty:
            return True
        return bool(verdict.output) and (slot == FILE or verdict.is_source_unchanged)

    def was_deleted(self, verdict: Verdict) -> bool:
        """An output that git ignores is missing in every new clone, so a record must show that it was there."""
        return verdict.state == MISSING and (bool(verdict.record.digests) or verdict.key in self._locked)

    def was_removed_here(self, verdict: Verdict, holder: Sequence[Step]) -> bool:
        """Whether an entry that this checkout had is gone. If its `holder` is too, the file was written anew."""
        if verdict.state != MISSING or not verdict.record.digests or not self.read(verdict.path):
            return False
        if verdict.path.endswith(".toml"):  # A table goes with its last entry.
            return bool(self.data(verdict.path))
        return not holder or lookup(self.data(verdict.path), holder) is not ABSENT

    def has_untaken_edit(self, path: str, slot: str) -> bool:
        """Moving more text into such a block would pass the edit off as imported."""
        return self.is_traceable_edit(path, slot) and self.is_open(path, slot)

    def read(self, path: str, limit: int = MAX_ASSET_BYTES) -> OnDisk | None:
        full = self.disk.locate(path)
        if os.path.isfile(full) and os.path.getsize(full) > limit:
            raise bad_input(f"larger than the limit of {limit >> 20} MiB", "split it or move it", self.label(path))
        found = self.disk.read(path)
        return found and found._replace(mode=self.disk.index.mode_of(path, *found))

    def text(self, path: str) -> str:
        found = self.read(path, MAX_SPEC_BYTES)
        if not found:
            return ""
        refuse_conflict(self.disk, path)
        return read_text(found.data, self.label(path))

    def data(self, path: str) -> dict[str, Any]:
        if path not in self._data:
            found, label = self.read(path), self.label(path)
            if found:
                self._data[path] = parse_native(read_text(found.data, label), label)
            else:
                self._data[path] = {}
        return self._data[path]

    def imports_from_root(self, path: str, text: str, source: str = "") -> str:
        """A harness's `@file` starts at the file that holds it, and the source's at the project root.

        One that the `source` text spells the same way was not moved by sync, and stays.
        """

        def from_root(file: str) -> str | None:
            found = posixpath.normpath(posixpath.join(posixpath.dirname(path), file))
            is_inside = not found.startswith(("../", "/")) and os.path.exists(self.disk.locate(found))
            if is_inside and f"@{file}" not in source:
                return f"@{found}"
            return None

        if self.is_global or "/" not in path:
            return text
        return with_imports(text, from_root)

    def is_generated(self, path: str) -> bool:
        found = self.disk.read(path)
        return found is not None and GENERATED.encode() in found.data

    def has_usable_name(self, path: str) -> bool:
        if is_recordable_name(path):
            return True
        self.leave(ascii(path)[1:-1], "the name holds a control character or is not UTF-8; rename it to import it")
        return False

    def files(self, folder: str | None) -> Iterator[tuple[str, str]]:
        """Each file beneath the folder: its name there, and its real path."""
        found = dict(self._files(folder, ()))
        for copy, original in stray_copies(found).items():
            self.leave(found.pop(copy), f"it looks like a copy of {original}; delete it, or rename it to import it")
        return iter(found.items())

    def _files(self, folder: str | None, above: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        if (
            not folder
            or folder in above
            or self.disk.own_link_at(folder)
            or not os.path.isdir(self.disk.locate(folder))
        ):
            return
        for name in self._names_in(folder):
            if is_placeholder(name):
                self.leave(f"{folder}/{name}", f"{NOT_DOWNLOADED}; {DOWNLOAD_IT}, and import again")
                continue
            if not self.has_usable_name(f"{folder}/{name}"):
                continue
            if not (path := self.real(f"{folder}/{name}")):
                continue
            if is_env_file(name) and path not in self.written and os.path.isfile(self.disk.locate(path)):
                self.leave(path, "an env file may hold secrets")
            elif os.path.isfile(self.disk.locate(path)):
                yield name, path
            yield from ((f"{name}/{inner}", real) for inner, real in self._files(path, (*above, folder)))

    def _names_in(self, folder: str) -> list[str]:
        """Each name is in NFC, as git has it, where the disk takes that spelling too."""
        full = self.disk.locate(folder)
        listed = os.listdir(full)
        names = []
        for name in filter(is_worth_reading, listed):
            usual = composed(name)
            if usual != name and (usual in listed or not os.path.lexists(os.path.join(full, usual))):
                usual = name
            names.append(usual)
        return sorted(names)

    def with_siblings(self, path: str) -> list[str]:
        """The harness also reads a file's `.jsonc` twin, and the whole folder of one that bears our name."""
        if not posixpath.basename(path).startswith("agnostic-ai."):
            if path.endswith(".json") and self.read(f"{path}c"):
                twin = self.real(f"{path}c")
            else:
                twin = None
            return [path, twin] if twin else [path]
        others = [real for name, real in self.files(posixpath.dirname(path)) if "/" not in name and real != path]
        return [
            path,
            *(real for real in others if real.endswith(posixpath.splitext(path)[1]) and ".local." not in real),
        ]

    def merged_files(self, target: Target, at: At, own: str) -> list[str]:
        """The target's own file, and those that the harness merges with it. One that is personal is left out."""
        personal = set(target.personal_twins.values())
        files = self.with_siblings(own)
        for path in self.paths.later_files(target, at):
            is_shared = path not in personal or path in self.disk.git.tracked
            if is_shared and (real := self.real(path)) and self.read(real):
                files.append(real)
        return list(dict.fromkeys(files))

    def folders_for(self, target: Target, at: At, option: str) -> list[str]:
        """The target's folder for one kind, then the same folder under the harness's earlier names."""
        own = self.place(target, at, option)
        others = singular(own or "")
        if not self.is_global:
            others += earlier_folders(target, at)
        found = [own, *map(self.real, others)]
        return list(dict.fromkeys(filter(None, found)))

    @cached_property
    def folders(self) -> dict[str, list[str]]:
        """The subfolders with their files, less those that are hidden, vendored, test data or another project's."""
        return {folder: files for folder, (files, _) in self._walked.items()}

    @property
    def hidden_folders(self) -> dict[str, list[str]]:
        """The subfolders that hold hidden folders, each with the names of those."""
        return {folder: hidden for folder, (_, hidden) in self._walked.items() if hidden}

    @cached_property
    def _walked(self) -> dict[str, tuple[list[str], list[str]]]:
        if self.is_global:
            return {}
        found = {}
        root = self.disk.locate("")
        for top, folders, files in os.walk(root):
            folder = os.path.relpath(top, root).replace(os.sep, "/")
            is_other_project = folder != "." and not {".git", "pyvenv.cfg", *MANIFEST_NAMES}.isdisjoint(folders + files)
            has_markdown = any(name.endswith(".md") for name in files)
            if is_other_project or (has_markdown and not self.has_usable_name(folder)):
                folders.clear()
            elif folder != "." and is_recordable_name(folder):
                found[folder] = files, [name for name in folders if name[0] == "."]
            folders[:] = sorted(name for name in folders if name[0] != "." and name not in _NOT_OURS)
        return found
