"""How the memory is doing: its size for each harness, and each fact's age and use."""

from __future__ import annotations

from collections import defaultdict
from datetime import date
from itertools import chain
from typing import NamedTuple

from agnostic_ai import registry
from agnostic_ai.base.workspace import Workspace, find_project, home_workspace
from agnostic_ai.memory.briefing import WHOLE, briefing
from agnostic_ai.memory.facts.ages import last_confirmed
from agnostic_ai.memory.facts.recalls import Recalls, read_recalls
from agnostic_ai.memory.facts.store import Fact, read_facts
from agnostic_ai.memory.stores import Stores
from agnostic_ai.model.spec import INSTRUCTIONS, Source
from agnostic_ai.model.target import Target
from agnostic_ai.render.memory import HOOK
from agnostic_ai.source.load import load
from agnostic_ai.sync.desired.selection import Filters, select_targets
from agnostic_ai.sync.desired.wanted import gather
from agnostic_ai.sync.state.disk import Disk
from agnostic_ai.sync.state.records import read_records

STALE_DAYS = 180


class Use(NamedTuple):
    fact: Fact
    confirmed: str  # This is the day of its last check or, if it has had none, of its writing.
    recalls: Recalls

    @property
    def age(self) -> int:
        return (date.today() - date.fromisoformat(self.confirmed)).days

    @property
    def is_stale(self) -> bool:
        return self.age > STALE_DAYS


class MemoryLoad(NamedTuple):
    target: str
    way: str
    characters: int  # This is the length of the start hook's text before it is cut.
    cap: int | None


def fact_uses(stores: Stores) -> list[Use]:
    recalls, facts = read_recalls(stores), read_facts(stores)
    dates = last_confirmed(stores, facts)
    return [Use(fact, dates[fact.path], recalls.get(fact.key, Recalls())) for fact in facts]


def harness_loads(stores: Stores) -> list[MemoryLoad]:
    """How each target gets the index, as the outputs that sync would write show it."""
    workspace = find_project()
    home = home_workspace()
    if workspace is None and not home.source.is_dir():
        return []
    source = load(workspace or home, "never")
    if workspace and "memory" not in source.personal.manifest.builtins and home.source.is_dir():
        home_source = load(home, "never")
        if "memory" in home_source.personal.manifest.builtins:  # The global hook runs in this project too.
            workspace, source = home, home_source
    return _loads(stores, workspace or home, source)


def _loads(stores: Stores, workspace: Workspace, source: Source) -> list[MemoryLoad]:
    disk = Disk(workspace, source.elsewhere)
    records = read_records(disk)
    selection = select_targets(workspace, source, records, Filters())
    start_hooks = {spec.file for spec in source.personal.of_kind("hooks") if HOOK in spec.fields.get("command", ())}
    if not start_hooks:
        return [MemoryLoad(name, "gets no index, since the `memory` builtin is off", 0, None) for name in selection.own]
    kinds: dict[str, set[str]] = defaultdict(set)
    for output in chain.from_iterable(gather(disk, records, source, selection).files.values()):
        if start_hooks.intersection(output.specs):
            for name in output.targets:
                kinds[name].add(output.kind)
    return [_load(stores, registry.get_target(name), kinds[name]) for name in selection.own]


def _load(stores: Stores, target: Target, kinds: set[str]) -> MemoryLoad:
    """`kinds` are those of the outputs that render made of the memory's start hook for this target."""
    ways = []
    loaded = {}
    if INSTRUCTIONS in kinds:
        ways.append("loads the project's index")
        loaded["project"] = WHOLE
    if "hooks" not in kinds or target.hooks is None:
        return MemoryLoad(target.name, "; ".join(ways) or "is told where the index is", 0, None)
    size = len(briefing(stores, WHOLE[1], loaded))
    return MemoryLoad(target.name, "; ".join([*ways, "start hook"]), size, target.hooks.wire.cap)
