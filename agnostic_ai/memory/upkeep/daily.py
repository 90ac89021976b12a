"""Statements in the vault's daily notes that may be worth keeping as facts. No model is asked."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agnostic_ai.base.errors import InputError
from agnostic_ai.memory.header import split_header
from agnostic_ai.memory.items import Statement, split_items
from agnostic_ai.memory.similar import words
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep import inbox
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.vault.folder import find_vault
from agnostic_ai.memory.vault.upkeep import daily_notes

_LASTING = (
    r"(?i)\b(?:decid|decision|agreed|remember|learn|lesson|gotcha|always\b|never\b|must\b|prefer|from now on|turns out)"
)
_TASK = r"(?i)\[.\] |to ?do\b|next:"
_ACTIVITY = (
    r"(?i)(?:\d\d?:\d\d\W*)?(?:I |we )?(?:\w{3,}ed|met|ran|had|did|made|wrote|read|spent|went|took|built|sent)\b"
)


def daily_proposals(stores: Stores) -> Iterator[Proposal]:
    """The newest day first."""
    if not (vault := find_vault(stores)):
        return
    for path in reversed(daily_notes(vault)):
        name = path.relative_to(vault.folder).as_posix()
        try:
            _, body, line = split_header(vault.read(name), name)
        except InputError:
            continue  # `memory lint` reports this file.
        for item in filter(_may_last, split_items(body, line)):
            reason = f"from {vault.label(name)}:{item.line}"
            try:
                yield inbox.checked(Proposal(item.text, reason=reason, scope=vault.scope, type="project"))
            except InputError:
                continue  # The statement holds a secret, which `memory lint` reports.


def _may_last(item: Statement) -> bool:
    """Not a task, a question, a fragment or a report of the day's activity."""
    if re.match(_TASK, item.text) or item.text.endswith("?") or len(words(re.sub(r"\[\[.*?\]\]", "", item.text))) < 3:
        return False
    return bool(re.search(_LASTING, " ".join([*item.headings, item.text]))) or not re.match(_ACTIVITY, item.text)
