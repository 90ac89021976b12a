"""Turns the Go program's traces into records, so that sync updates and removes its files as if they were ours."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from agnostic_ai.base.errors import Problem
from agnostic_ai.base.spelling import some
from agnostic_ai.formats.address import ABSENT, canonical, lookup, member
from agnostic_ai.formats.markdown.blocks import GENERATED, MARKDOWN, without_go_output
from agnostic_ai.formats.text import read_text, unix_lines
from agnostic_ai.model.outputs import BLOCK, FILE, PATTERNS, Output, is_entry
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import Target
from agnostic_ai.native.syntax import parse_native
from agnostic_ai.sync.desired import ignoring
from agnostic_ai.sync.migration.go_program import (
    PERMISSION_SIDECARS,
    SETTINGS_SUFFIXES,
    GoTraces,
    as_mapping,
    as_strings,
)
from agnostic_ai.sync.state.documents import digest, family, open_document
from agnostic_ai.sync.state.ledger import Key, Record
from agnostic_ai.sync.state.records import Records

Files = Mapping[str, Sequence[Output]]  # These are the wanted outputs, by path.


def superseded_files(traces: GoTraces) -> frozenset[str]:
    """The instruction and ignore files that hold only generated text, or a copy of the source's own."""
    if not traces.is_looking:
        return frozenset()
    bodies = {spec.body.strip() for spec in traces.project.of_kind(INSTRUCTIONS)}
    found = set()
    for path in traces.existing(traces.entry_files):
        text = unix_lines(traces.data(path).decode("utf-8-sig", "replace"))
        is_whole = traces.is_untouched(path) and not traces.disk.workspace.is_global
        if MARKDOWN.start not in text and (is_whole or without_go_output(text).strip() in bodies):
            found.add(path)
    if traces.is_evident:
        found.update(_whole_ignore_files(traces))
    return frozenset(found)


def _whole_ignore_files(traces: GoTraces) -> Iterator[str]:
    """The ignore files with no pattern of the user's. Left beside our block, their lines would outlive the source's."""
    known = {line.strip() for spec in traces.project.of_kind("ignore") for line in spec.body.split("\n")}
    places = (traces.paths.named_path(t, t.ignore, "ignore-file") for t in traces.targets if t.ignore)
    for path in traces.existing(filter(None, places)):
        lines = {line.strip() for line in traces.data(path).decode("utf-8-sig", "replace").split("\n")}
        is_generated = path in traces.headed or path in traces.named
        if is_generated and all(line in known or GENERATED in line for line in lines if line):
            yield path


class Takeover:
    def __init__(self, traces: GoTraces) -> None:
        self.traces = traces
        self.superseded = superseded_files(traces)

    def records_for(self, known: Records, files: Files, with_leftovers: bool) -> dict[Key, Record]:
        """A record for each slot that the Go program wrote and that we have none of."""
        traces = self.traces
        if not traces.is_evident:
            return {}
        paths = list(files)
        if with_leftovers:
            paths = [*traces.headed, *traces.named, *traces.copied_assets, *paths]
        digests: dict[Key, str] = {}
        for path in dict.fromkeys(paths):
            digests.update(self._digests_in(path, files.get(path, ())))
        bookkeeping = (*traces.state_files, *traces.sidecars)
        for path in bookkeeping:
            digests[path, FILE] = digest(traces.data(path))
            if path.endswith(PERMISSION_SIDECARS):
                digests.update(self._permissions(path))
        records = {}
        for (path, slot), value in digests.items():
            if not known.owns((path, slot)):
                owners: tuple[str, ...] = ()
                if path not in bookkeeping:
                    owners = traces.places.owners(path)
                records[path, slot] = Record((value,), (), owners, inherited=True)
        return records

    def stranded_files(self, is_accounted_for: Callable[[str], bool]) -> Iterator[Problem]:
        for path in self.traces.irreplaceable:
            if not is_accounted_for(path):
                message = "the Go program generated this file, and no target here writes it"
                yield Problem(message, "it stays, and is now yours to edit", path)

    def exposed_files(
        self, covered: Iterable[str], shared_targets: Sequence[Target], ignore_file: str
    ) -> Iterator[Problem]:
        """A warning if git will see files that the Go program's ignore block hid. `covered` stay hidden or go."""
        old = self.traces.ignore_block
        if old and (paths := ignoring.uncovered(self.traces.disk, old, covered, shared_targets)):
            message = f"the block lists only files that sync can write again, so it no longer covers {some(paths, 5)}"
            yield Problem(message, "ignore them outside it, or commit them", ignore_file)

    @cached_property
    def _merged(self) -> dict[str, Any]:
        """The settings files in which the Go program's ledger claims single keys."""
        return as_mapping(self.traces.state.get("merged"))

    def _digests_in(self, path: str, outputs: Sequence[Output]) -> dict[Key, str]:
        if outputs and outputs[0].slot != FILE:
            slots = self._shared_slots(path, outputs)
        elif path.endswith(SETTINGS_SUFFIXES) and path in self._merged:
            slots = self._shared_slots(path, ())
        elif self._wrote_whole_file(path, is_wanted=bool(outputs)):
            return {(path, FILE): self.traces.sums.get(path) or digest(self.traces.data(path))}
        else:
            return {}
        return {(path, slot): digest(value) for slot, value in slots}

    def _wrote_whole_file(self, path: str, is_wanted: bool) -> bool:
        traces = self.traces
        if path in traces.headed:
            if is_wanted:
                return True
            # A harness adds to its own settings, whatever their header says.
            return path not in traces.irreplaceable and (traces.is_unshared(path) or traces.is_untouched(path))
        if path in traces.copied_assets:
            return True
        if is_wanted:
            folders = tuple(line for line in traces.ignore_block if line.endswith("/"))
            return path in traces.named or (path.startswith(folders) and bool(traces.existing([path])))
        # Only the digest proves a file that has no header. A settings file may have held the user's keys all along.
        return traces.is_untouched(path) and bool(traces.places.owners(path)) and traces.is_unshared(path)

    def _shared_slots(self, path: str, outputs: Sequence[Output]) -> Iterator[tuple[str, Any]]:
        """The Go program's entries and ignore blocks. In a file edited since then, an entry must equal the source."""
        traces = self.traces
        wanted = {output.slot: output.value for output in outputs}
        slots = [slot for slot in wanted if slot != BLOCK]
        is_edited = path in traces.sums and not traces.is_untouched(path)
        if not is_edited and all(map(is_entry, wanted)):
            slots += self._recorded_entries(path)
        if not slots or not traces.data(path) or path in self.superseded:
            return
        document = open_document(traces.disk.label(path), slots[0], traces.data(path))
        for slot in slots:
            value = document.get(slot)
            if value is ABSENT:
                continue
            if not is_edited or family(slot) == PATTERNS or value == wanted[slot]:
                yield slot, value

    def _recorded_entries(self, path: str) -> list[str]:
        """The single settings and servers that the ledger names. In a file under the Go header, every one counts."""
        traces = self.traces
        data = parse_native(read_text(traces.data(path), path), traces.disk.label(path))
        servers = [t.mcp.address for t in traces.targets if t.mcp and traces.paths.named_path(t, t.mcp.at) == path]
        addresses = self._ledger_addresses(path)
        if path in traces.headed and traces.is_untouched(path):
            addresses += [(*base, name) for base in servers for name in as_mapping(lookup(data, base))]
            if path not in self._merged:
                addresses += [(key,) for key in data]
        return [
            canonical(address)
            for address in addresses
            if address[:-1] in servers or not isinstance(lookup(data, address), dict | list)
        ]

    def _ledger_addresses(self, path: str) -> list[tuple[str, ...]]:
        keys = as_mapping(self._merged.get(path)).get("keys")
        if not isinstance(keys, list):
            return []
        addresses = (tuple(as_strings(as_mapping(key).get("path", key))) for key in keys)
        return [address for address in addresses if address]

    def _permissions(self, sidecar: str) -> Iterator[tuple[Key, str]]:
        """The rules that a sidecar says were added to the settings beside it."""
        traces = self.traces
        places = (traces.paths.named_path(t, t.settings.at) for t in traces.targets if t.settings)
        for path in traces.existing(filter(None, places)):
            if posixpath.dirname(path) != posixpath.dirname(sidecar):
                continue
            for decision, rules in traces.json(sidecar).items():
                for rule in as_strings(rules):
                    yield (path, canonical(["permissions", decision, member(rule)])), digest(rule)
