"""Finds what was written by hand for one harness, and so never reaches the others."""

from __future__ import annotations

from collections.abc import Iterator

from agnostic_ai.base.spelling import some
from agnostic_ai.doctor.finding import WARNING, Finding
from agnostic_ai.doctor.inspection import Inspection
from agnostic_ai.doctor.statements import users_text
from agnostic_ai.formats.address import canonical
from agnostic_ai.model.kinds import (
    has_part,
)
from agnostic_ai.model.outputs import BLOCK, FILE
from agnostic_ai.model.spec import INSTRUCTIONS
from agnostic_ai.model.target import Target
from agnostic_ai.native.bundled import bundled_names, is_from_template
from agnostic_ai.native.forms import is_readme
from agnostic_ai.native.loading import TEXT_KINDS, LoadedItem
from agnostic_ai.sync.desired.unmanaged import is_unmanaged

Names = tuple[str, ...]


def partial_reach(inspection: Inspection) -> Iterator[Finding]:
    groups: dict[tuple[Names, Names, bool], list[str]] = {}
    for item, readers in _hand_written_items(inspection):
        able = [load.target.name for load in inspection.loads if _takes(load.target, item.kind)]
        missing = tuple(name for name in able if name not in readers)
        if missing:
            groups.setdefault((tuple(sorted(readers)), missing, item.is_referenced), []).append(_shown(item))
    for (reached, missing, is_referenced), names in groups.items():
        message = f"hand-written content reaches only {', '.join(reached)}: {some(names, 6)}"
        if is_referenced:
            way = "move the text into a rule, or import it on a line of its own with `sync.resolve-imports: inline`"
        else:
            way = f"{inspection.command('import ' + reached[0])} shares it"
        yield Finding(WARNING, "reach", message, f"{way}; if it is meant so, list it in `sync.unmanaged`", missing)


def _hand_written_items(inspection: Inspection) -> list[tuple[LoadedItem, set[str]]]:
    """Each item with its readers. The same text, or the same name, in two harnesses' files reaches both."""
    found: dict[tuple[str, str], tuple[LoadedItem, set[str]]] = {}
    for load in inspection.loads:
        for item in inspection.own_items(load.of_kind(*TEXT_KINDS, "skills", "agents", "commands", "mcps")):
            if not _is_hand_written(inspection, item) or _came_with(inspection, load.target, item):
                continue
            if item.kind == INSTRUCTIONS:
                identity = users_text(item).strip()
            else:
                identity = item.name
            _, readers = found.setdefault((item.kind, identity), (item, set()))
            readers.add(load.target.name)
    return list(found.values())


def _came_with(inspection: Inspection, target: Target, item: LoadedItem) -> bool:
    if not item.is_home:
        return False
    if item.kind == INSTRUCTIONS:
        return is_from_template(target, users_text(item))
    home = inspection.home
    return item.name in bundled_names(target, lambda at: "".join(map(home.text, home.find_all(target, [at]))))


def _shown(item: LoadedItem) -> str:
    if item.kind == "mcps":
        return f"the server `{item.name}` in {item.label}"
    return item.label


def _takes(target: Target, kind: str) -> bool:
    return kind in TEXT_KINDS or has_part(target, kind)


def _is_hand_written(inspection: Inspection, item: LoadedItem) -> bool:
    path = inspection.output_path(item.path)
    if item.is_unmanaged or is_unmanaged(inspection.run.disk, inspection.project.manifest, path):
        return False
    if item.path.is_relative_to(inspection.workspace.source):
        return False
    if item.kind != INSTRUCTIONS and is_readme(path):  # It describes its folder, so import leaves it there.
        return False
    slots = {*inspection.run.records.slots.get(path, ()), *(output.slot for output in inspection.outputs_at(item))}
    if item.kind == "mcps":
        return not any(canonical(item.name) in slot for slot in slots)
    if item.kind == INSTRUCTIONS and (BLOCK in slots or FILE not in slots):
        lines = [line for line in users_text(item).split("\n") if line.strip()]
        return any(not line.startswith(("@", "#")) for line in lines)
    return FILE not in slots
