"""Each fact's age and use."""

from __future__ import annotations

from datetime import date
from typing import NamedTuple

from agnostic_ai.memory.facts.ages import last_confirmed
from agnostic_ai.memory.facts.recalls import Recalls, read_recalls
from agnostic_ai.memory.facts.store import Fact, read_facts
from agnostic_ai.memory.stores import Stores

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


def fact_uses(stores: Stores) -> list[Use]:
    recalls, facts = read_recalls(stores), read_facts(stores)
    dates = last_confirmed(stores, facts)
    return [Use(fact, dates[fact.path], recalls.get(fact.key, Recalls())) for fact in facts]
