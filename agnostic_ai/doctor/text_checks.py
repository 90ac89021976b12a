"""Checks of what the harnesses load: twice, too much, or in only some of them."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from agnostic_ai.base.errors import InputError
from agnostic_ai.base.spelling import count, some
from agnostic_ai.doctor.finding import ERROR, NOTE, WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.formats.address import canonical
from agnostic_ai.formats.markdown.blocks import hand_written
from agnostic_ai.model.outputs import BLOCK, FILE
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.native.loading import TEXT_KINDS, Load, LoadedItem
from agnostic_ai.sync.desired.wanted import is_unmanaged

INSTRUCTIONS_WORDS = 2000
DESCRIPTION_CHARS = 1024
SHORTEST_REPEAT = 30  # characters; shorter lines recur by chance


def loaded_twice(inspection: Inspection) -> Iterator[Finding]:
    for load in inspection.loads:
        yield from _repeated_text(inspection, load)
        yield from _repeated_names(inspection, load)


def _repeated_text(inspection: Inspection, load: Load) -> Iterator[Finding]:
    first: dict[str, str] = {}
    repeats: dict[tuple[str, str], list[str]] = {}
    for item in load.of_kind(*TEXT_KINDS):
        own = _statements(_users_text(item))
        ours = Counter(_statements(item.text)) - Counter(own)
        parts = [(f"your own text in {item.label}", own), (f"the managed block of {item.label}", list(ours))]
        for place, lines in parts if own and ours else [(item.label, [*own, *ours])]:
            for line in dict.fromkeys(lines):
                if first.setdefault(line, place) != place:
                    repeats.setdefault((first[line], place), []).append(line)
    for (one, other), lines in repeats.items():
        message = f'{count(len(lines), "line")} loaded twice, from {one} and from {other}: "{lines[0][:60]}"'
        remedy = f"keep the text in one spec only; {inspection.command('import all')} moves a hand-written copy there"
        yield Finding(WARNING, "duplicate", message, remedy, (load.target.name,))


def _repeated_names(inspection: Inspection, load: Load) -> Iterator[Finding]:
    manifest, targets = inspection.project.manifest, (load.target.name,)
    allowed = manifest.get("sync", "allow-global-names", default=())
    generated = set(map(inspection.run.disk.label, inspection.run.wanted.files))
    first: dict[tuple[str, str], LoadedItem] = {}
    for item in load.of_kind("skills", "agents"):
        other = first.setdefault((item.kind, item.name), item)
        message = f"the {item.kind[:-1]} `{item.name}` is in both {other.label} and {item.label}"
        # Where sync itself needs two copies, its own note says so.
        if other is item or {other.label, item.label} <= generated or _is_from_builtin(inspection, other):
            continue
        if other.is_home == item.is_home:
            yield Finding(WARNING, "duplicate", message, "remove or rename one of them", targets)
        elif manifest.get("sync", "global-name-clash") != "ignore" and item.name not in allowed:
            remedy = "rename one of them, or list the name in `sync.allow-global-names`"
            yield Finding(WARNING, "name-clash", message, remedy, targets)


def _is_from_builtin(inspection: Inspection, item: LoadedItem) -> bool:
    outputs = inspection.run.wanted.files.get(inspection.output_path(item.path), ())
    return any(spec.startswith("builtin:") for output in outputs for spec in output.specs)


def caps(inspection: Inspection) -> Iterator[Finding]:
    shorten = "move what is not always needed into skills or scoped rules"
    manifest = inspection.project.manifest
    for load in inspection.loads:
        target, spec = load.target, load.target.instructions
        name, size = (target.name,), _longest_chain(inspection, load)
        raised = (site.value(target, spec.cap_key) for site in (inspection.site, inspection.home)) if spec else ()
        cap = next((value for value in raised if isinstance(value, int)), spec.cap if spec else None)
        budget = manifest.get("lint", f"{target.name}-chain-bytes")
        if cap and size > cap:
            yield Finding(
                ERROR, "cap", f"its instructions are {size:,} bytes and it cuts them at {cap:,}", shorten, name
            )
        elif budget and size > budget:
            message = f"its instructions are {size:,} bytes, over `lint.{target.name}-chain-bytes` ({budget:,})"
            yield Finding(WARNING, "budget", message, shorten, name)
        if target.rules and target.rules.cap:
            for item in load.of_kind("rules"):
                if (size := item.path.stat().st_size) > target.rules.cap:
                    message = f"this rule is {size:,} bytes and it cuts one at {target.rules.cap:,}"
                    yield Finding(ERROR, "cap", message, "split the rule", name, item.label)

        budget = manifest.get("lint", "instructions-words")
        own = (item for item in load.of_kind(*TEXT_KINDS) if item.is_home == inspection.workspace.is_global)
        if (words := sum(len(item.text.split()) for item in own)) > (budget or INSTRUCTIONS_WORDS):
            message = f"{words:,} words load in every session, over the budget of {budget or INSTRUCTIONS_WORDS:,}"
            remedy = f"{shorten}, or raise `lint.instructions-words`"
            yield Finding(WARNING if budget else NOTE, "budget", message, remedy, name)


def _longest_chain(inspection: Inspection, load: Load) -> int:
    """The root files and those on the way to a subfolder share one cap."""
    roots = [item for item in load.of_kind(INSTRUCTIONS) if item.is_home == inspection.workspace.is_global]
    spec, disk, nested = load.target.instructions, inspection.run.disk, {}
    if spec and spec.nested and spec.at.project and not inspection.workspace.is_global:
        for path in {*inspection.run.wanted.files, *disk.git.tracked}:
            if path.endswith(f"/{spec.at.project}") and all(path != item.label for item in roots):
                nested[posixpath.dirname(path) + "/"] = len(
                    inspection.site.text(inspection.site.resolve(path)).encode()
                )
    chains = (sum(size for above, size in nested.items() if folder.startswith(above)) for folder in nested)
    return sum(item.size for item in roots) + max(chains, default=0)


def long_descriptions(inspection: Inspection) -> Iterator[Finding]:
    budget = inspection.project.manifest.get("lint", "description-chars") or DESCRIPTION_CHARS
    for spec in inspection.project.of_kind("skills") + inspection.project.of_kind("agents"):
        if (size := len(spec.fields.get("description", ""))) > budget and not spec.file.startswith("builtin:"):
            message = f"its description is {size:,} characters, over the budget of {budget:,}"
            remedy = "move the detail into the body, or raise `lint.description-chars`"
            yield Finding(WARNING, "budget", message, remedy, file=spec.file)


def partial_reach(inspection: Inspection) -> Iterator[Finding]:
    """What was written by hand for one harness, and so never reaches the others."""
    reach: dict[tuple[str, str], tuple[LoadedItem, set[str]]] = {}
    for load in inspection.loads:
        for item in load.of_kind(*TEXT_KINDS, "skills", "agents", "commands", "mcps"):
            if item.is_home == inspection.workspace.is_global and _is_hand_written(inspection, item):
                # The same text, or the same name, in two harnesses' files reaches both.
                identity = _users_text(item).strip() if item.kind == INSTRUCTIONS else item.name
                reach.setdefault((item.kind, identity), (item, set()))[1].add(load.target.name)
    groups: dict[tuple[tuple[str, ...], tuple[str, ...], bool], list[str]] = {}
    for item, readers in reach.values():
        able = (load.target.name for load in inspection.loads if item.kind in TEXT_KINDS or _takes(load, item.kind))
        if missing := tuple(name for name in able if name not in readers):
            what = f"the server `{item.name}` in {item.label}" if item.kind == "mcps" else item.label
            groups.setdefault((tuple(sorted(readers)), missing, item.is_referenced), []).append(what)
    for (readers_of, missing, is_referenced), names in groups.items():
        message = f"hand-written content reaches only {', '.join(readers_of)}: {some(names, 6)}"
        way = f"{inspection.command('import ' + readers_of[0])} shares it"
        if is_referenced:
            way = "move the text into a rule, or import it on a line of its own with `sync.resolve-imports: inline`"
        remedy = f"{way}; if it is meant so, list it in `sync.unmanaged`"
        yield Finding(WARNING, "reach", message, remedy, missing)


def _takes(load: Load, kind: str) -> bool:
    return getattr(load.target, "mcp" if kind == "mcps" else kind) is not None


def _is_hand_written(inspection: Inspection, item: LoadedItem) -> bool:
    path, run = inspection.output_path(item.path), inspection.run
    if is_unmanaged(inspection.project.manifest, path) or item.path.is_relative_to(inspection.workspace.source):
        return False
    slots = {*run.records.slots.get(path, ()), *(output.slot for output in run.wanted.files.get(path, ()))}
    if item.kind == "mcps":
        return not any(canonical(item.name) in slot for slot in slots)
    if item.kind == INSTRUCTIONS and (BLOCK in slots or FILE not in slots):
        return any(not line.startswith(("@", "#")) for line in _users_text(item).split("\n") if line.strip())
    return FILE not in slots


def _users_text(item: LoadedItem) -> str:
    with suppress(InputError):
        return hand_written(item.text, item.label) if item.kind == INSTRUCTIONS else item.text
    return item.text


def _statements(text: str) -> list[str]:
    lines = (" ".join(line.split()) for line in re.sub(r"(?s)<!--.*?-->|```.*?```", "", text).split("\n"))
    return [line for line in lines if len(line) >= SHORTEST_REPEAT and line[0] not in "#@" and re.search(r"\w", line)]
