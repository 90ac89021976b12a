"""How the memory is doing: its size for each harness, and each fact's age and use."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from agnostic_ai import registry
from agnostic_ai.base.workspace import find_project, home_workspace
from agnostic_ai.memory.briefing import WHOLE, briefing
from agnostic_ai.memory.facts.ages import last_confirmed
from agnostic_ai.memory.facts.recalls import Recalls, read_recalls
from agnostic_ai.memory.facts.store import Fact, read_facts
from agnostic_ai.memory.stores import Stores
from agnostic_ai.model.target import Target
from agnostic_ai.settings.cache import read_cache

STALE_DAYS = 180


class Use(NamedTuple):
    fact: Fact
    confirmed: str  # the day of its last check or, if it has had none, of its writing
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
    characters: int  # of the start hook's text, uncut
    cap: int | None


def fact_uses(stores: Stores) -> list[Use]:
    recalls, facts = read_recalls(stores), read_facts(stores)
    dates = last_confirmed(stores, facts)
    return [Use(fact, dates[fact.path], recalls.get(fact.key, Recalls())) for fact in facts]


def harness_loads(stores: Stores) -> list[MemoryLoad]:
    workspace = find_project() or home_workspace()
    names = read_cache(workspace)["targets"] if workspace.source.is_dir() or not workspace.is_global else []
    return [_load(stores, registry.get_target(registry.require_name(name)), workspace.is_global) for name in names]


def _load(stores: Stores, target: Target, is_global: bool) -> MemoryLoad:
    spec, hooks = target.instructions, target.hooks
    by_itself = bool(spec and (spec.listing or (spec.imports and not spec.imports_shared and not is_global)))
    if not (hooks and "session-start" in hooks.events and (hooks.at.user if is_global else hooks.at.project)):
        return MemoryLoad(
            target.name, "loads the project's index" if by_itself else "is told where the index is", 0, None
        )
    size = len(briefing(stores, WHOLE[1], {"project": WHOLE} if by_itself else {}))
    return MemoryLoad(
        target.name, "loads the project's index; start hook" if by_itself else "start hook", size, hooks.wire.cap
    )
