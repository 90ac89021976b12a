"""Pairs of facts or entries that repeat or reverse each other, and whether one of a pair can go with no loss."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from agnostic_ai.memory.claims import claim_of, plainly
from agnostic_ai.memory.entries.store import Entry
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.ages import last_confirmed
from agnostic_ai.memory.facts.store import Fact
from agnostic_ai.memory.similar import close_pairs, gist
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import normal

SAME, REVERSED, ALIKE = "says the same as", "is reversed by the newer", "may repeat or contradict"
_REACH = {"personal": 0, "project": 1, "global": 2}  # Of two copies, the one that more sessions load stays.
Text = TypeVar("Text", Fact, Entry)


class Repeat(NamedTuple, Generic[Text]):
    subject: Text
    other: Text  # This one would stay.
    relation: str
    can_go: bool  # Nothing true is lost with the subject.

    @property
    def code(self) -> str:
        return "duplicate" if self.relation == SAME else "similar"


def fact_repeats(stores: Stores, facts: Sequence[Fact]) -> Iterator[Repeat[Fact]]:
    copies: dict[str, list[Fact]] = defaultdict(list)
    for fact in _in_order_of_writing(stores, facts):
        if fact.body:
            copies[normal(fact.body)].append(fact)
    distinct = []
    for group in copies.values():
        *spare, kept = sorted(group, key=lambda fact: (_REACH[fact.scope], fact.is_pinned, not fact.expires))
        yield from (Repeat(fact, kept, SAME, _is_covered(stores, fact, kept)) for fact in spare)
        distinct.append(kept)
    for earlier, later in close_pairs([plainly(gist(fact.body)) for fact in distinct]):
        old, new = distinct[earlier], distinct[later]
        # One project may differ from the user's habit, so a reversal counts only within a store.
        may_go = old.scope == new.scope and not old.is_pinned and not _have_other_conditions(old, new)
        if may_go and _is_reversal(gist(old.body), gist(new.body)):
            yield Repeat(old, new, REVERSED, True)
        else:
            yield Repeat(old, new, ALIKE, False)


def entry_repeats(entries: Sequence[Entry]) -> Iterator[Repeat[Entry]]:
    latest: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: (entry.date, entry.line)):
        if copy := latest.pop(normal(entry.text), None):
            yield Repeat(copy, entry, SAME, True)
        latest[normal(entry.text)] = entry
    distinct = list(latest.values())
    for earlier, later in close_pairs([entry.text for entry in distinct]):
        old, new = distinct[earlier], distinct[later]
        if _is_reversal(old.text, new.text):
            yield Repeat(old, new, REVERSED, True)
        else:
            yield Repeat(old, new, ALIKE, False)


def _is_reversal(old: str, new: str) -> bool:
    return claim_of(new).reverses(claim_of(old))


def _have_other_conditions(old: Fact, new: Fact) -> bool:
    """A description often says when a fact holds, and opposite facts can both hold in different places."""
    if not (old.has_own_description or new.has_own_description):
        return False
    return normal(old.description) != normal(new.description)


def _is_covered(stores: Stores, fact: Fact, kept: Fact) -> bool:
    """Whether the kept copy does all that this one does. The team does not have the user's global facts."""
    if fact.scope == "project" and kept.scope != "project" and stores.boundary.is_tracked(fact.path):
        return False
    if fact.has_own_description and normal(fact.description) != normal(kept.description):
        return False
    if fact.is_pinned and not kept.is_pinned:
        return False
    return not kept.expires or "" < fact.expires <= kept.expires


def _in_order_of_writing(stores: Stores, facts: Sequence[Fact]) -> list[Fact]:
    """By day, and within a day by the file's time. A clone's files are all new, so there the index tells."""
    days = last_confirmed(stores, facts)
    places = {}
    for scope in {fact.scope for fact in facts}:
        for pointer in index.pointers(index.read_index(stores, scope)):
            places[scope, pointer.target] = pointer.line

    def moment(fact: Fact) -> tuple[str, int, int]:
        place = places.get((fact.scope, fact.path.name), 0)
        if fact.scope == "project" and not fact.checked and stores.boundary.is_tracked(fact.path):
            return days[fact.path], 0, place
        return days[fact.path], fact.path.stat().st_mtime_ns, place

    return sorted(facts, key=moment)
