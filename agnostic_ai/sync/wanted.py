"""All that should be on disk: the team's outputs, this user's additions, and the ignore blocks."""

from __future__ import annotations

import os
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple

from agnostic_ai.errors import Findings, Problem
from agnostic_ai.registry import get_target
from agnostic_ai.render.outputs import NOTE, Note, Output, Rendered, Survey
from agnostic_ai.render.pipeline import render
from agnostic_ai.source.manifest import GIT_EXCLUDE
from agnostic_ai.source.model import Manifest, Source
from agnostic_ai.sync import ignoring
from agnostic_ai.sync.choice import Choice
from agnostic_ai.sync.disk import Disk
from agnostic_ai.sync.documents import family, holds
from agnostic_ai.sync.records import Records
from agnostic_ai.sync.survey import survey
from agnostic_ai.workspace import SOURCE

Files = dict[str, list[Output]]


class Wanted(NamedTuple):
    files: Files = {}
    notes: list[Note] = []
    locked: frozenset[tuple[str, str]] = frozenset()  # what the lock lists
    ignored: frozenset[str] = frozenset()  # files that git does not have, by our doing
    listed: frozenset[str] = frozenset()  # files in the ignore block before this run
    unmanaged: tuple[str, ...] = ()  # outputs that the manifest forbids


def is_unmanaged(manifest: Manifest, path: str) -> bool:
    for pattern in manifest.get("sync", "unmanaged", default=()):
        wanted, parts = pattern.removeprefix("./").strip("/").split("/"), path.split("/")
        if len(parts) >= len(wanted) and all(p == w or fnmatchcase(p, w) for p, w in zip(parts, wanted, strict=False)):
            return True
    return False


def gather(disk: Disk, records: Records, source: Source, choice: Choice) -> Wanted:
    return _Gatherer(disk, records, source, choice).wanted()


class _Gatherer:
    def __init__(self, disk: Disk, records: Records, source: Source, choice: Choice) -> None:
        self.disk = disk
        self.records = records
        self.source = source
        self.choice = choice
        self.team = [get_target(name) for name in choice.team]
        self.guests = [get_target(name) for name in choice.guests]
        self.listed = ignoring.listed_now(disk, source.shared.manifest)
        self.unmanaged: set[str] = set()

    def wanted(self) -> Wanted:
        disk, shared = self.disk, self.source.shared
        facts = survey(disk, self.records, self.source.personal, self.team + self.guests)
        if disk.workspace.is_global:
            outputs, notes = render(shared, facts, self.team, self.guests)
            return Wanted(self.by_file(outputs.values()), notes, unmanaged=tuple(sorted(self.unmanaged)))

        outputs, notes = render(shared, facts, self.team)
        files = self.by_file(outputs.values())
        ignored = ignoring.managed_paths(disk, self.records, shared.manifest, self.listed, files)
        blocks = self.by_file(ignoring.managed_blocks(disk, shared.manifest, self.team, ignored))
        locked = {out.key for path, outs in (files | blocks).items() if path not in ignored for out in outs}
        if self.source.personal is not shared or self.guests:
            files, notes = self.with_personal(files, ignored, facts)
            personal = {path for path, outs in files.items() if path not in ignored and outs[0].key not in locked}
            ignored |= personal
            private = {path for path in personal if not path.startswith(f"{SOURCE}/")}
            private |= {path.name for path in disk.workspace.local_manifests if os.path.lexists(path)}
            for block in ignoring.personal_block(disk, private, shared.manifest.file):
                blocks.setdefault(block.path, []).append(block)
        locked = {key for key in locked if key[0] != GIT_EXCLUDE}
        ignored.add(GIT_EXCLUDE)
        unmanaged = tuple(sorted(self.unmanaged))
        return Wanted(blocks | files, notes, frozenset(locked), frozenset(ignored), self.listed, unmanaged)

    def by_file(self, outputs: Iterable[Output]) -> Files:
        """Group by real path, so that two names for one file are one file."""
        findings = Findings()
        merged: dict[str, dict[str, Output]] = {}
        for output in outputs:
            if is_unmanaged(self.source.personal.manifest, output.path):
                self.unmanaged.add(output.path)
                continue
            with findings.collecting():
                output = output._replace(path=self.disk.writable(output.path))
                slots = merged.setdefault(output.path, {})
                other = slots.get(output.slot) or next(iter(slots.values()), output)
                if family(other.slot) != family(output.slot) or (
                    other.slot == output.slot and not holds(other.value, output.value)
                ):
                    message = f"{' and '.join(other.specs[:1] + output.specs[:1])} want different content here"
                    remedy = "remove the link that joins their files, or give one another path"
                    findings.errors.append(Problem(message, remedy, self.disk.label(output.path)))
                elif output.slot in slots:
                    output = output._replace(targets=tuple(sorted({*other.targets, *output.targets})))
                slots[output.slot] = output
        findings.raise_errors()
        return {path: list(slots.values()) for path, slots in merged.items()}

    def with_personal(self, shared: Files, ignored: set[str], facts: Survey) -> tuple[Files, list[Note]]:
        """Files that git would track come from the render without the local layer; the rest from the one with it."""
        git = self.disk.git
        seen = (shared.keys() | facts.hand_written.keys()) - ignored
        committed = git.tracked | (seen - git.ignored(seen & shared.keys()))
        mine: Rendered = render(self.source.personal, facts._replace(committed=committed), self.team, self.guests)
        twins = {path: twin for t in self.team + self.guests for path, twin in t.personal_twins.items()}
        kept = {out.key: out for path, outs in shared.items() if path in committed for out in outs}
        team_specs = {spec for output in kept.values() for spec in output.specs}
        extra, notes = [], list(mine.notes)

        def cannot_apply(output: Output) -> None:
            spec = next(
                (spec for spec in output.specs if spec not in team_specs), output.specs[0] if output.specs else ""
            )
            message = f"your personal change is not written: git would track {output.path}"
            notes.extend(Note(NOTE, target, output.kind, spec, "local", message) for target in output.targets)

        files = self.by_file(mine.outputs.values())
        for path, outputs in files.items():
            is_users = path not in shared and ignoring.has_user_content(self.disk, self.records, self.listed, outputs)
            is_public = path in committed or (is_users and not git.ignored([path]))
            for output in outputs:
                if not is_public:
                    extra += [output] if set(output.targets) & set(self.choice.own) else []
                elif output.key in kept and holds(kept[output.key].value, output.value):
                    kept[output.key] = output
                elif path in twins and twins[path] not in git.tracked and self.fits_twin(output, kept):
                    extra.append(output._replace(path=twins[path]))
                else:
                    cannot_apply(output)
        wanted_keys = {output.key for outputs in files.values() for output in outputs}
        for key in sorted(kept.keys() - wanted_keys):
            cannot_apply(kept[key])
        return self.by_file([*kept.values(), *extra, *self.scaffolds(extra, twins)]), list(dict.fromkeys(notes))

    def fits_twin(self, output: Output, kept: dict[tuple[str, str], Output]) -> bool:
        """A twin adds hooks to the shared file's, so a changed one would run beside the team's version."""
        if output.kind != "hooks":
            return True
        amended = {spec.file for spec in self.source.personal.specs if spec.beneath}
        return output.key not in kept and amended.isdisjoint(output.specs)

    def scaffolds(self, extra: list[Output], twins: dict[str, str]) -> list[Output]:
        """A twin hook file needs the keys that the shared one has beside its hooks."""
        needing = {output.path: output for output in extra if output.kind == "hooks" and output.path in twins.values()}
        return [
            output._replace(slot=f'["{key}"]', value=value)
            for output in needing.values()
            if (hooks := get_target(output.targets[0]).hooks)
            for key, value in hooks.scaffold.items()
        ]
