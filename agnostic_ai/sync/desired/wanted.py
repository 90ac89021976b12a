"""All that should be on disk: the team's outputs, this user's additions, and the ignore blocks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from agnostic_ai.base import inputs
from agnostic_ai.base.errors import Findings, Problem
from agnostic_ai.base.workspace import SOURCE
from agnostic_ai.model.context import Context
from agnostic_ai.model.outputs import Note, Output, Rendered, Survey
from agnostic_ai.model.spec import Source
from agnostic_ai.model.target import Target
from agnostic_ai.registry import get_target
from agnostic_ai.render.pipeline import render
from agnostic_ai.source.manifest import GIT_EXCLUDE
from agnostic_ai.sync.desired import ignoring
from agnostic_ai.sync.desired.attributes import attributes_block
from agnostic_ai.sync.desired.destinations import Destinations
from agnostic_ai.sync.desired.grants import hidden_from_git, personal_grants
from agnostic_ai.sync.desired.ignored_sources import published_sources
from agnostic_ai.sync.desired.own_excludes import withheld_outputs
from agnostic_ai.sync.desired.own_memory import memory_pointers
from agnostic_ai.sync.desired.selection import Selection
from agnostic_ai.sync.desired.survey import survey
from agnostic_ai.sync.desired.unmanaged import is_unmanaged
from agnostic_ai.sync.migration.duplicate_hooks import duplicate_hooks
from agnostic_ai.sync.migration.go_program import GoTraces
from agnostic_ai.sync.migration.takeover import Takeover
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.documents import family, holds
from agnostic_ai.sync.state.ledger import Key, Record
from agnostic_ai.sync.state.letter_case import colliding_files, misspelled_outputs, renamed_outputs
from agnostic_ai.sync.state.records import Records, from_main_checkout

Files = dict[str, list[Output]]
Renderer = Callable[..., Rendered]


class Wanted(NamedTuple):
    files: Files = {}
    notes: list[Note] = []
    locked: frozenset[Key] = frozenset()  # The lock lists these slots.
    ignored: frozenset[str] = frozenset()  # Sync keeps these files out of git.
    listed: frozenset[str] = frozenset()  # These files were in the ignore block before this run.
    unmanaged: tuple[str, ...] = ()  # The manifest forbids these outputs.
    found: Mapping[Key, Record] = {}  # These slots are sync's to replace, though no record says so yet.
    superseded: frozenset[str] = frozenset()  # The block replaces the whole text of these files.
    warnings: tuple[Problem, ...] = ()  # These are about what the Go program left, and about files and names in git.
    renamed: Mapping[str, str] = {}  # Each of these files is recorded under a name that differs only by case.
    old_names: Mapping[str, str] = {}  # Sync renames each of these files, which the disk or git has by such a name.


def gather(disk: Disk, records: Records, source: Source, selection: Selection, renderer: Renderer = render) -> Wanted:
    return _Gatherer(disk, records, source, selection, renderer).wanted()


class _Gatherer:
    def __init__(self, disk: Disk, records: Records, source: Source, selection: Selection, renderer: Renderer) -> None:
        self.render = renderer
        self.disk = disk
        self.records = records
        self.source = source
        self.selection = selection
        self.shared_targets = [get_target(name) for name in selection.shared_targets]
        self.personal_targets = [get_target(name) for name in selection.personal_targets]
        self.listed = ignoring.listed_now(disk, source.shared.manifest) - ignoring.private_places(self.shared_targets)
        targets = self.shared_targets + self.personal_targets
        self.takeover = Takeover(GoTraces(disk, records, source.personal, targets, self.listed))
        self.superseded = self.takeover.superseded
        self.unmanaged: set[str] = set()
        self.followed: dict[str, str] = {}  # This has the real path of each output that a link moves.
        self.found: dict[Key, Record] = {}
        self.renamed: dict[str, str] = {}

    def wanted(self) -> Wanted:
        facts = survey(
            self.disk, self.records, self.source.personal, self.shared_targets + self.personal_targets, self.superseded
        )
        if self.disk.workspace.is_global:
            outputs, notes = self.render(self.source.shared, facts, self.shared_targets, self.personal_targets)
            wanted = Wanted(self.by_file(outputs.values()), notes)
            for path, outs in self.by_file(self.grants(facts, wanted.files)).items():
                wanted.files.setdefault(path, []).extend(outs)
            self.take_over(wanted.files)
        else:
            wanted = self.for_project(facts)
        wanted = wanted._replace(unmanaged=tuple(sorted(self.unmanaged)), found=self.found, superseded=self.superseded)
        old_names, warnings = misspelled_outputs(self.disk, self.records, wanted.files, self.renamed)
        return wanted._replace(
            warnings=(*wanted.warnings, *self.left_behind(wanted), *warnings), renamed=self.renamed, old_names=old_names
        )

    def follow_renames(self, files: Files) -> None:
        renamed = renamed_outputs(self.disk, self.records, files)
        self.renamed |= renamed
        self.records = self.records.renamed(renamed)

    def left_behind(self, wanted: Wanted) -> Iterator[Problem]:
        manifest = self.source.shared.manifest
        yield from self.takeover.stranded_files(
            lambda path: path in wanted.files or is_unmanaged(self.disk, manifest, path)
        )
        going = (path for path, _ in self.found if path not in wanted.files)
        covered = chain(wanted.ignored, going)
        yield from self.takeover.exposed_files(covered, self.shared_targets, ignoring.ignore_file(manifest))

    def for_project(self, facts: Survey) -> Wanted:
        disk, shared = self.disk, self.source.shared
        outputs, notes = self.render(shared, facts, self.shared_targets)
        files = self.by_file(outputs.values())
        self.take_over(files)
        ignored = ignoring.managed_paths(disk, shared.manifest, files, self.has_user_content)
        blocks = self.by_file(ignoring.managed_blocks(disk, shared.manifest, self.shared_targets, ignored))
        blocks |= self.by_file(attributes_block(disk, shared.manifest, files, ignored, self.listed))
        locked = {out.key for path, outs in (files | blocks).items() if path not in ignored for out in outs}
        locked = {key for key in locked if key[0] != GIT_EXCLUDE}
        warnings = tuple(published_sources(disk.git, (out for path in files.keys() - ignored for out in files[path])))
        committed = {path for path, _ in locked}
        warnings += (*withheld_outputs(disk, committed), *colliding_files(disk, self.records, committed))
        shared_paths, additions = {*files, *blocks}, []
        if self.source.personal is not shared or self.personal_targets:
            files, notes = self.with_personal(files, ignored, facts)
        pointers = list(memory_pointers(disk, self.records, self.source.personal.manifest, self.own_targets, files))
        grants = self.grants(facts, files)
        ignore_files, unhidden = hidden_from_git(disk, self.records, grants, pointers, files)
        private = self.private_paths((files.keys() | unhidden) - shared_paths)
        warnings += tuple(ignoring.exposed_personal_files(disk, self.records, private))
        additions += ignoring.personal_block(disk, private, shared.manifest.file)
        additions += [*pointers, *grants, *ignore_files]
        files = blocks | files
        for path, outs in self.by_file(additions).items():
            files[path] = [*files.get(path, ()), *outs]
        ignored |= {GIT_EXCLUDE, *(files.keys() - shared_paths)}
        self.found |= self.takeover.records_for(self.records, files, with_leftovers=False)
        Destinations(disk, self.records, self.listed).check(self.source, files, {**facts.links, **self.followed})
        return Wanted(files, notes, frozenset(locked), frozenset(ignored), self.listed, warnings=warnings)

    @property
    def own_targets(self) -> list[Target]:
        return [target for target in self.shared_targets + self.personal_targets if target.name in self.selection.own]

    def grants(self, facts: Survey, files: Files) -> list[Output]:
        ctx = Context(self.source.personal, facts, self.own_targets, ())
        return personal_grants(self.disk, self.records, ctx, files)

    def private_paths(self, personal: Iterable[str]) -> set[str]:
        """This user's own files, which git must not see. Those under the source folder are ignored already."""
        paths = {path for path in personal if not path.startswith(f"{SOURCE}/")}
        return paths | {path.name for path in self.disk.workspace.local_manifests if inputs.lexists(path)}

    def take_over(self, files: Files) -> None:
        self.follow_renames(files)
        inherited = self.takeover.records_for(self.records, files, with_leftovers=True)
        copied = from_main_checkout(self.disk, self.records, self.listed)
        self.found = inherited | duplicate_hooks(self.takeover.traces, files, inherited) | copied
        self.records = self.records.with_proven(self.found)

    def has_user_content(self, outputs: Sequence[Output]) -> bool:
        is_generated = outputs[0].path in self.superseded
        return not is_generated and ignoring.has_user_content(self.disk, self.records, self.listed, outputs)

    def by_file(self, outputs: Iterable[Output]) -> Files:
        """Group by real path, so that two names for one file are one file."""
        findings = Findings()
        merged: dict[str, dict[str, Output]] = {}
        for output in outputs:
            if is_unmanaged(self.disk, self.source.personal.manifest, output.path):
                self.unmanaged.add(output.path)
                self.disk.follow(output.path)  # If it is a link, the file behind it is then known to be unmanaged too.
                continue
            with findings.collecting():
                if output.path not in merged and (real := self.disk.writable(output.path)) != output.path:
                    self.followed[output.path] = real
                    output = output._replace(path=real)
                if output.is_kept:
                    from agnostic_ai.sync.desired.kept_spelling import with_kept_spelling

                    output = with_kept_spelling(self.disk, output)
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
        from agnostic_ai.sync.desired.local_layer import merge_layers

        git = self.disk.git
        seen = (shared.keys() | facts.hand_written.keys()) - ignored
        # A file that only our own blocks ignore is about to leave them, since the team now has a use for it.
        released = self.listed | ignoring.privately_listed(self.disk)
        committed = git.tracked | (seen - git.ignored((seen & shared.keys()) - released))
        outputs, notes = self.render(
            self.source.personal, facts._replace(committed=committed), self.shared_targets, self.personal_targets
        )
        mine = self.by_file(outputs.values())
        self.follow_renames(shared | mine)
        users = [path for path, outs in mine.items() if path not in shared and self.has_user_content(outs)]
        public = committed | (set(users) - git.ignored(users))
        shared_outputs = [output for path, outs in shared.items() if path in committed for output in outs]
        twins = {
            path: twin for t in self.shared_targets + self.personal_targets for path, twin in t.personal_twins.items()
        }
        for twin in twins.values():
            inputs.kind(self.disk.locate(twin))  # Whether git tracks a path counts as an input only once it is named.
        twins = {path: twin for path, twin in twins.items() if twin not in git.tracked}
        merged, lost = merge_layers(self.source.personal, self.selection.own, shared_outputs, mine, public, twins)
        return self.by_file(merged), list(dict.fromkeys([*notes, *lost]))
