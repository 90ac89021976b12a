"""Keeps a checkout from steering an output onto a file that is not its own.

A manifest's `outputs`, a spec's `places` and a link can each name any path of the project.
"""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from agnostic_ai.base.approvals import Request
from agnostic_ai.base.boundary import Boundary
from agnostic_ai.base.errors import Findings
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.formats.markdown.blocks import GENERATED
from agnostic_ai.model.outputs import FILE, Output
from agnostic_ai.model.spec import LOCAL, Manifest, Project, Source
from agnostic_ai.source.manifest import GIT_EXCLUDE, output_paths
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import holds
from agnostic_ai.sync.state.places import Places, folder_above_usual_place
from agnostic_ai.sync.state.records import Records


class Choice(NamedTuple):
    place: str  # This is the file or folder that outputs go to.
    chooser: str  # This is the manifest, spec or link that names it.
    is_kept_place: bool = False


class Destinations:
    def __init__(self, disk: Disk, records: Records, listed: frozenset[str]) -> None:
        self.disk = disk
        self.records = records
        self.listed = listed  # These files are in the managed ignore block.
        self.boundary = Boundary(disk.workspace, disk.git)

    def check(self, source: Source, files: Mapping[str, Sequence[Output]], links: Mapping[str, str]) -> None:
        """Stop unless each output in a chosen place is harmless or approved. `links` maps named paths to real ones."""
        choices = {self.disk.follow(choice.place): choice for choice in self._choices(source, links)}
        if not choices:
            return
        chosen = {}
        for path, outputs in files.items():
            if not self._is_vouched_for(path, outputs) and (choice := _choice_at(path, choices)):
                chosen[path] = choice
        root = self.disk.workspace.root
        probes = {path: self._private_part(path) for path in chosen}
        private = self.boundary.off_limits(root / probe for probe in probes.values() if probe)
        findings = Findings()
        for path, choice in chosen.items():
            reason = private.get(root / probes[path]) or self._reason_against_replacing(path, choice)
            if reason:
                power = f"makes sync write in {choice.place}, which {reason}"
                with findings.collecting():
                    self.boundary.require(Request(choice.chooser, f"output {choice.place}", power))
        findings.raise_errors()

    def _choices(self, source: Source, links: Mapping[str, str]) -> Iterator[Choice]:
        shared, personal = source.shared.manifest, source.personal.manifest
        in_shared = set(output_paths(shared.data))
        for path in output_paths(personal.data):
            if path not in in_shared and not self.boundary.has_own_local_manifest:
                yield Choice(path, self.boundary.local_manifest.name)
        yield from (Choice(path, shared.file) for path in sorted(in_shared))
        yield from self._kept_places(source.shared)
        yield from self._kept_places(source.personal)
        for named, real in links.items():
            if named != real and not self._is_own_link(named):
                yield Choice(real, named)

    def _kept_places(self, project: Project) -> Iterator[Choice]:
        for spec in project.specs:
            if "places" not in spec.fields:
                continue
            if spec.layer == LOCAL and self.boundary.is_own(self.disk.workspace.root / spec.file):
                continue
            for target in spec.fields["places"]:
                for path in spec.places(target):
                    if spec.kind == "skills":
                        place = posixpath.dirname(path)
                    else:
                        place = path
                    yield Choice(place, spec.file, is_kept_place=True)

    def _is_own_link(self, named: str) -> bool:
        return self.boundary.is_in_git and not self.boundary.is_tracked(self.disk.workspace.root / named)

    def _is_vouched_for(self, path: str, outputs: Sequence[Output]) -> bool:
        """Whether the file is sync's own, or was written by a sync in this very checkout."""
        if path == GIT_EXCLUDE or path.startswith(f"{SOURCE}/local/state/context/"):
            return True
        if any(self.records.vouches_for((path, slot)) for slot in self.records.slots.get(path, ())):
            return True
        found = self.disk.read(path)
        if found is None:
            return False
        return GENERATED.encode() in found.data or (outputs[0].slot == FILE and holds(found.data, outputs[0].value))

    def _private_part(self, path: str) -> str:
        """The part of the path that must not be private. Harnesses' own files are often ignored, and may be."""
        above = folder_above_usual_place(path)
        if above is not None:
            return above
        if path in self.listed and self.disk.read(path) is None:
            return posixpath.dirname(path)
        return path

    def _reason_against_replacing(self, path: str, choice: Choice) -> str:
        if self.disk.read(path) is None or folder_above_usual_place(path) is not None:
            return ""
        chooser = self.disk.workspace.root / choice.chooser
        if not self.boundary.is_in_git or not self.boundary.is_tracked(chooser):
            return ""
        if path not in self.disk.git.tracked:
            return "holds a file that git does not track"
        if choice.is_kept_place and not self._places.owners(path):
            return "is no harness's place"
        return ""

    @cached_property
    def _places(self) -> Places:
        return Places(self.disk.workspace, Manifest("", {}))


def _choice_at(path: str, choices: Mapping[str, Choice]) -> Choice | None:
    while path:
        if path in choices:
            return choices[path]
        path = posixpath.dirname(path)
    return None
