"""Merges the passages of two versions of one section, so that each stays under the line that leads it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher

from agnostic_ai.importing.edits.groups import STEP_NUMBER, Form, Group, grouped
from agnostic_ai.importing.edits.prose import Paragraph
from agnostic_ai.importing.edits.readers import Readers

RIVAL_LIKENESS = 0.75  # Two passages that are more alike are taken for two wordings of one point.

_Leads = tuple[str, ...]


class GroupMerge:
    def __init__(self, readers: Readers, may_fence: bool, known: list[Paragraph]) -> None:
        """The known passages need not be added again."""
        self.readers = readers
        self.may_fence = may_fence
        self.present = {
            leads
            for group in grouped(known)
            for leads, passage in group.with_leads()
            if passage.reaches(readers.owners) and passage.is_substance
        }

    def merged(self, old: list[Paragraph], new: list[Paragraph]) -> list[Paragraph]:
        top = Group(Form.LABEL, None, grouped(old))
        self.merge(top, grouped(new), ())
        return list(top.whole())

    def merge(self, parent: Group, new: list[Group], above: _Leads) -> None:
        old = parent.members
        pairs = self.pairs(old, new)
        paired = set(pairs.values())
        unmatched = [group for group in old if group not in paired]
        position = _next_paired(old, 0, paired)
        for group in new:
            if group in pairs:
                self.merge_pair(pairs[group], group, unmatched, above)
                position = _next_paired(old, old.index(pairs[group]) + 1, paired)
            elif all(leads in self.present for leads, _ in group.with_leads(above)):
                continue
            elif rival := self.withdraw_rival(unmatched, group):
                group.change(self.readers.reserved)
                group.set_gap(rival.gap)
                old.insert(old.index(rival) + 1, group)
                position = _next_paired(old, old.index(group) + 1, paired)
            else:
                _insert(parent, position, group)
                position = max(position, old.index(group)) + 1

    def pairs(self, old: list[Group], new: list[Group]) -> dict[Group, Group]:
        """The body's group for each new one that is equal to it, or else can take its members."""
        equals: dict[str, list[Group]] = {}
        for group in old:
            equals.setdefault(group.key, []).append(group)
        pairs = {group: equals[group.key].pop(0) for group in new if equals.get(group.key)}
        paired = set(pairs.values())
        free = [group for group in old if group.members and group not in paired]
        for group in new:
            if group not in pairs and (found := next((one for one in free if self.can_join(one, group)), None)):
                pairs[group] = found
                free.remove(found)
        return pairs

    def can_join(self, old: Group, new: Group) -> bool:
        if old.form is not new.form or old.lead_key != new.lead_key or (old.lead and old.lead.only is not None):
            return False
        if old.form is Form.STEPS:  # Steps of two procedures must not be dealt into one.
            is_shared = all(passage.only is None for passage in old.whole())
            return is_shared and (_has_steps_of(old, new) or _has_steps_of(new, old))
        if old.lead:
            return True
        return any(one.key == other.key or self.are_rivals(one, other) for one in old.members for other in new.members)

    def merge_pair(self, old: Group, new: Group, unmatched: list[Group], above: _Leads) -> None:
        if old.key == new.key:
            if not self.reaches_owners(old):
                self.withdraw_rival(unmatched, new)
            old.change(self.readers.extended)
        elif old.form is not Form.STEPS:
            self.merge(old, new.members, (*above, old.lead_key) if old.lead else above)
        elif not _has_steps_of(old, new):
            new.members[0].set_gap(old.members[0].gap)
            old.members = new.members

    def withdraw_rival(self, unmatched: list[Group], new: Group) -> Group | None:
        """Take the body's wording of the same point, if it has one, from the owners."""
        rival = next((group for group in unmatched if self.are_rivals(group, new)), None)
        if rival:
            unmatched.remove(rival)
            rival.change(self.readers.withdrawn)
        return rival

    def are_rivals(self, old: Group, new: Group) -> bool:
        if not self.may_fence or not self.reaches_owners(old):
            return False
        if old.form is new.form is Form.STEPS and old.lead_key == new.lead_key:
            return old.lead is not None or not set(_steps(old)).isdisjoint(_steps(new)) or _are_alike(old, new)
        # A label that only some harnesses get would leave what follows it under another label for the rest.
        if (old.form is Form.LABEL) != (new.form is Form.LABEL):
            return False
        return _are_alike(old, new) and not _adds_a_point(old, new) and not _adds_a_point(new, old)

    def reaches_owners(self, group: Group) -> bool:
        return any(passage.reaches(self.readers.owners) for passage in group.whole())


def _next_paired(groups: list[Group], start: int, paired: Collection[Group]) -> int:
    """New groups follow those that only the body has."""
    return next((index for index in range(start, len(groups)) if groups[index] in paired), len(groups))


def _insert(parent: Group, position: int, group: Group) -> None:
    """Add the group near the position, where it neither falls under another's lead nor takes another in."""
    groups = parent.members
    while position < len(groups) and group.takes_in(groups[position]):
        position += 1
    while position and groups[position - 1].takes_in(group):
        position -= 1
    gap = _usual_gap(parent)
    if position:
        group.set_gap(gap)
    elif groups:
        group.set_gap(groups[0].gap)
    if position < len(groups) and (not position or groups[position].gap < gap):
        groups[position].set_gap(gap)
    groups.insert(position, group)


def _usual_gap(parent: Group) -> int:
    if not parent.is_list:
        return 1
    return next((member.gap for member in parent.members[1:]), 0)


def _steps(group: Group) -> list[str]:
    return [re.sub(f"^{STEP_NUMBER}", "", member.key) for member in group.members]


def _has_steps_of(group: Group, other: Group) -> bool:
    """Whether the group has all the other's steps, in their order."""
    remaining: Iterable[str] = iter(_steps(group))
    return all(step in remaining for step in _steps(other))


def _adds_a_point(group: Group, other: Group) -> bool:
    """Whether the group has a member that the other has in no wording. A fence would keep it from the rest."""
    others = _points(other)
    return not all(_is_among(point, others) for point in _points(group))


def _is_among(point: Group, others: list[Group]) -> bool:
    return any(point.key == other.key or _are_alike(point, other) for other in others)


def _points(group: Group) -> list[Group]:
    return [Group(Form.PASSAGE, passage) for member in group.members for passage in member.whole()]


def _are_alike(group: Group, other: Group) -> bool:
    old, new = Paragraph(group.key, 0), Paragraph(other.key, 0)
    if not old.is_substance or not new.is_substance:
        return False
    # This cheap test rules out nearly every pair.
    if 2 * len(old.words & new.words) < min(len(old.words), len(new.words)):
        return False
    # Letters tell short lines apart best; on long passages they would take seconds.
    if len(old.key) + len(new.key) > 400:
        old_units, new_units = old.key.split(), new.key.split()
    else:
        old_units, new_units = list(old.key), list(new.key)
    matcher = SequenceMatcher(None, old_units, new_units, autojunk=False)
    return matcher.quick_ratio() >= RIVAL_LIKENESS and matcher.ratio() >= RIVAL_LIKENESS
