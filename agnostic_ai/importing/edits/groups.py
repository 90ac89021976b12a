"""The passages of one section that belong together. An item under "Never:" says the opposite of one under "Always:"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from agnostic_ai.importing.edits.prose import Paragraph

STEP_NUMBER = r"\d+[.)]\s+"


class Form(Enum):
    PASSAGE = auto()
    LABEL = auto()  # A bold line leads all that follows it, up to the next one.
    LIST = auto()
    STEPS = auto()  # This is a numbered list.


@dataclass(eq=False)
class Group:
    form: Form
    lead: Paragraph | None  # This is the passage itself, the label, or the line that leads into the list.
    members: list[Group] = field(default_factory=list)

    @property
    def is_list(self) -> bool:
        return self.form in (Form.LIST, Form.STEPS)

    @property
    def key(self) -> str:
        return "\n".join(passage.key for passage in self.whole())

    @property
    def lead_key(self) -> str:
        if self.lead is None:
            return ""
        return self.lead.key

    @property
    def gap(self) -> int:
        return next(self.whole()).gap

    def set_gap(self, gap: int) -> None:
        if self.lead:
            self.lead = self.lead._replace(gap=gap)
        else:
            self.members[0].set_gap(gap)

    def whole(self) -> Iterator[Paragraph]:
        if self.lead:
            yield self.lead
        for member in self.members:
            yield from member.whole()

    def with_leads(self, above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Paragraph]]:
        """Each passage, with the keys of the leads above it and its own."""
        if self.lead:
            above = (*above, self.lead.key)
            yield above, self.lead
        for member in self.members:
            yield from member.with_leads(above)

    def change(self, changed: Callable[[Paragraph], Paragraph]) -> None:
        if self.lead:
            self.lead = changed(self.lead)
        for member in self.members:
            member.change(changed)

    def takes_in(self, following: Group) -> bool:
        """Whether the group would read as part of this one, if it stood right after it."""
        if self.form is Form.LABEL:
            return following.form is not Form.LABEL
        return self.is_list and self.lead is not None and following.is_list and following.lead is None


def grouped(found: list[Paragraph]) -> list[Group]:
    top: list[Group] = []
    level = top
    for passage in found:
        if passage.is_label:
            top.append(Group(Form.LABEL, passage))
            level = top[-1].members
        elif passage.is_item:
            _list_for(passage, level).members.append(Group(Form.PASSAGE, passage))
        else:
            level.append(Group(Form.PASSAGE, passage))
    return top


def _list_for(item: Paragraph, level: list[Group]) -> Group:
    if level and level[-1].is_list and not _starts_alternative(item, level[-1]):
        return level[-1]
    form = Form.STEPS if re.match(STEP_NUMBER, item.text) else Form.LIST
    if level and _leads_into(level[-1], item):
        level[-1].form = form
    else:
        level.append(Group(form, None))
    return level[-1]


def _leads_into(group: Group, item: Paragraph) -> bool:
    if group.form is not Form.PASSAGE or group.lead is None or group.lead.depth:
        return False
    return group.lead.ends_with_colon or item.gap == 0


def _starts_alternative(item: Paragraph, group: Group) -> bool:
    """Two fenced wordings of a numbered list stand one after the other."""
    return item.text.startswith(("1.", "1)")) and item.only != next(group.members[-1].whole()).only
