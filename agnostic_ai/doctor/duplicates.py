"""Finds what one harness loads twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from agnostic_ai.base.spelling import count, some
from agnostic_ai.doctor.finding import NOTE, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.doctor.statements import statements, users_text
from agnostic_ai.model.kinds import (
    BY_NAME,
)
from agnostic_ai.native.loading import TEXT_KINDS, Load, LoadedItem
from agnostic_ai.registry import get_target

SHARE_OF_A_COPY = 0.8  # Copies of one text differ in a few lines, such as those with a relative path.


class _Passage(NamedTuple):
    """A file's text, or the part of it inside or outside the managed block."""

    item: LoadedItem
    place: str
    lines: list[str]


class _Repeat(NamedTuple):
    first: _Passage
    second: _Passage
    lines: list[str]

    @property
    def is_whole(self) -> bool:
        """Whether one of the two passages is a copy of the other, or of a part of it."""
        return len(self.lines) >= SHARE_OF_A_COPY * min(len(self.first.lines), len(self.second.lines))

    @property
    def tokens(self) -> int:
        """The share of the second file's cost that the repeated lines make up."""
        item = self.second.item
        share = sum(map(len, self.lines)) / sum(map(len, set(statements(item.text)) | set(self.lines)))
        return round(item.tokens * share)


def loaded_twice(inspection: Inspection) -> Iterator[Finding]:
    kept_paths = _kept_paths(inspection)
    for load in inspection.loads:
        kept: list[tuple[str, int]] = []
        for repeat in _repeats(load):
            first, second = repeat.first.item, repeat.second.item
            if repeat.is_whole and _is_due_to_kept_file(inspection, kept_paths, first, second):
                kept.append((_pair_name(first, second), repeat.tokens))
            elif repeat.is_whole and _has_no_layout(inspection, load, first, second):
                message = f"it loads about {repeat.tokens:,} tokens twice: {_pair_name(first, second)}"
                remedy = "none in sync: it reads every file that the other harness's instructions can be in"
                yield Finding(NOTE, "duplicate", message, remedy, (load.target.name,), tokens=repeat.tokens)
            elif _is_builtin_in_both(inspection, repeat):
                yield _builtin_copy(load, repeat)
            else:
                yield _repeated_text(inspection, load, repeat)
        for first, second in _namesakes(load):
            is_needed = _others_need_both(inspection, load, first, second)
            if not is_needed and _is_due_to_kept_file(inspection, kept_paths, first, second):
                kept.append((f"the {BY_NAME[second.kind].noun} `{second.name}`", second.tokens))
            elif second.kind != "rules":
                yield from _repeated_name(inspection, load, first, second)
        if any(tokens for _, tokens in kept):
            yield _kept_copies(inspection, load, kept)


def _repeats(load: Load) -> list[_Repeat]:
    passages = [passage for item in load.of_kind(*TEXT_KINDS) for passage in _passages(item)]
    first_seen: dict[str, int] = {}
    first_copies: dict[tuple[str, ...], int] = {}
    shared: dict[tuple[int, int], list[str]] = {}
    for index, passage in enumerate(passages):
        original = first_copies.setdefault(tuple(passage.lines), index)
        for line in passage.lines:
            earlier = first_seen.setdefault(line, index)
            if original != index:
                earlier = original
            if earlier != index:
                shared.setdefault((earlier, index), []).append(line)
    return [_Repeat(passages[first], passages[second], lines) for (first, second), lines in shared.items()]


def _passages(item: LoadedItem) -> list[_Passage]:
    place = item.label
    if item.importer:
        place += f" (imported by {item.importer.name})"
    every = statements(item.text)
    own = statements(users_text(item))
    ours = Counter(every) - Counter(own)
    if own and ours:
        return [
            _Passage(item, f"your own text in {place}", list(dict.fromkeys(own))),
            _Passage(item, f"the managed block of {place}", list(ours)),
        ]
    return [_Passage(item, place, list(dict.fromkeys(every)))]


def _namesakes(load: Load) -> Iterator[tuple[LoadedItem, LoadedItem]]:
    """The pairs of listed items that have one name."""
    first_seen: dict[tuple[str, str], LoadedItem] = {}
    for item in load.of_kind("rules", "skills", "agents"):
        if item.text or item.is_masked:
            continue
        first = first_seen.setdefault((item.kind, item.name), item)
        if first is not item:
            yield first, item


def _kept_paths(inspection: Inspection) -> set[str]:
    """The files that sync writes only because a harness had them before import."""
    project = inspection.project
    paths = {path for path, outputs in inspection.run.wanted.files.items() if any(out.is_kept for out in outputs)}
    for name in inspection.run.selection.own:
        paths.update(project.manifest.get("outputs", name, "keep", default=()))
        paths.update(path for spec in project.specs for path in spec.places(name))
    return set(map(inspection.run.disk.follow, paths))


def _is_due_to_kept_file(inspection: Inspection, kept_paths: set[str], first: LoadedItem, second: LoadedItem) -> bool:
    """Whether both copies are sync's doing, and at least one of them is at a kept place or comes through one."""
    known = kept_paths.union(inspection.run.wanted.files)
    ways = [{inspection.output_path(path) for path in (item.path, item.importer) if path} for item in (first, second)]
    return first is not second and all(way & known for way in ways) and any(way & kept_paths for way in ways)


def _has_no_layout(inspection: Inspection, load: Load, first: LoadedItem, second: LoadedItem) -> bool:
    """Whether sync wrote both copies, and the second is for a harness that has no file out of this one's reach."""
    if load.target.instructions is None or not (inspection.outputs_at(first) and inspection.outputs_at(second)):
        return False
    reached = {at.project for at in load.target.instructions.also_reads}
    for name in inspection.run.selection.own:
        other = get_target(name).instructions
        if other and other.alternatives and second.label in (other.at.project, *other.alternatives):
            return reached.issuperset((other.at.project, *other.alternatives))
    return False


def _others_need_both(inspection: Inspection, load: Load, first: LoadedItem, second: LoadedItem) -> bool:
    """Whether each copy of a skill is in another harness's own folder, so that no layout does without one."""
    others = [get_target(name) for name in inspection.run.selection.own if name != load.target.name]
    folders = {inspection.site.find(other, other.skills.at, "skills-dir") for other in others if other.skills}
    return all(folders.intersection(item.path.parents) for item in (first, second))


def _pair_name(first: LoadedItem, second: LoadedItem) -> str:
    importer = second.importer or first.importer
    if first.path == second.path and importer:
        return f"{first.label} (again through {importer.name})"
    return f"{first.label} (again as {second.label})"


def _kept_copies(inspection: Inspection, load: Load, kept: list[tuple[str, int]]) -> Finding:
    names = dict.fromkeys(name for name, _ in sorted(kept, key=lambda copy: -copy[1]))
    total = sum(tokens for _, tokens in kept)
    message = f"files kept at their places make it load about {total:,} tokens twice: {some(names)}"
    tidy = inspection.command("import --tidy")
    remedy = f"optional: {tidy}, then sync, leaves one copy, but moves or deletes tracked files"
    return Finding(NOTE, "kept-copy", message, remedy, (load.target.name,), tokens=total)


def _is_builtin_in_both(inspection: Inspection, repeat: _Repeat) -> bool:
    """A project's outputs serve every clone, so sync cannot leave out what one user's home has too."""
    if repeat.first.item.is_home == repeat.second.item.is_home:
        return False
    rules = [spec for spec in inspection.project.of_kind("rules") if spec.file.startswith("builtin:")]
    return set(repeat.lines) <= {line for rule in rules for line in statements(rule.body)}


def _builtin_copy(load: Load, repeat: _Repeat) -> Finding:
    places = f"from {repeat.first.place} and from {repeat.second.place}"
    message = f"a builtin is on here and in your home, so about {repeat.tokens:,} tokens load twice, {places}"
    remedy = "optional: take it out of `builtins` in one of the two manifests, then sync that one"
    return Finding(NOTE, "duplicate", message, remedy, (load.target.name,), tokens=repeat.tokens)


def _repeated_text(inspection: Inspection, load: Load, repeat: _Repeat) -> Finding:
    places = f"from {repeat.first.place} and from {repeat.second.place}"
    message = f'{count(len(repeat.lines), "line")} loaded twice, {places}: "{repeat.lines[0][:60]}"'
    remedy = f"keep the text in one spec only; {inspection.command('import all')} moves a hand-written copy there"
    return Finding(WARNING, "duplicate", message, remedy, (load.target.name,))


def _repeated_name(inspection: Inspection, load: Load, first: LoadedItem, second: LoadedItem) -> Iterator[Finding]:
    outputs = inspection.outputs_at(first)
    # Where sync itself needs two copies, its own note says so.
    if outputs and inspection.outputs_at(second):
        return
    if any(spec.startswith("builtin:") for output in outputs for spec in output.specs):
        return
    manifest, targets = inspection.project.manifest, (load.target.name,)
    message = f"the {BY_NAME[second.kind].noun} `{second.name}` is in both {first.label} and {second.label}"
    is_allowed = second.name in manifest.get("sync", "allow-global-names", default=())
    if first.is_home == second.is_home:
        yield Finding(WARNING, "duplicate", message, "remove or rename one of them", targets)
    elif manifest.get("sync", "global-name-clash") != "ignore" and not is_allowed:
        remedy = "rename one of them, or list the name in `sync.allow-global-names`"
        yield Finding(WARNING, "name-clash", message, remedy, targets)
