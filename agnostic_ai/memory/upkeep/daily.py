"""Statements in the vault's daily notes that may be worth keeping as facts. No model is asked."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agnostic_ai.base.errors import InputError
from agnostic_ai.memory.header import split_header
from agnostic_ai.memory.items import Statement, split_items, with_heading
from agnostic_ai.memory.similar import words
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep import inbox
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.vault.days import HANDOFF_LINE
from agnostic_ai.memory.vault.folder import find_vault
from agnostic_ai.memory.vault.upkeep import daily_notes

_LASTING = (
    r"(?i)\b(?:decid|decision|agreed|remember|learn|lesson|gotcha|always\b|never\b|must\b|prefer|from now on|turns out)"
)
_TASK = r"(?i)\[.\] |to ?do\b|next:"
# These words tell how things stand at the moment, which will soon be untrue.
_PASSING = (
    r"(?i)\b(?:waiting|awaiting|pending|blocked|stuck|(?:in|under|needs?|ready for) (?:progress|review)|wip|ongoing"
    r"|currently|at the moment|(?:for|right) now|so far|still|yet|again|today|tonight|tomorrow|yesterday"
    r"|(?:this|next|last) (?:morning|afternoon|evening|night|week|sprint|month|\w+day)|out of office|on leave"
    r"|(?:is|are|was|were|seems?|looks?) (?:down|red|green|broken|failing|flaky|done|merged|out|off|away|back)"
    r"|(?:i|we)(?:'ll| will| need to)|(?:pr|mr|pull request|issue|ticket|build|run) ?[#!]?\d+)\b|(?<!\w)#\d+\b"
    r"|^(?:working|looking|trying|investigating|debugging|reviewing|need to|ask|ping|follow up)\b"
)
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
            proposal = Proposal(item.text, reason=reason, scope=vault.scope, type="project")
            try:
                yield inbox.checked(proposal._replace(description=with_heading(item)))
            except InputError:
                continue  # The statement holds a secret, which `memory lint` reports.


def _may_last(item: Statement) -> bool:
    """Not a task, a question, a fragment, a passing state or a report of the day's activity."""
    if re.match(_TASK, item.text) or re.match(HANDOFF_LINE, item.text) or item.text.endswith("?"):
        return False
    if len(words(re.sub(r"\[\[.*?\]\]", "", item.text))) < 3:
        return False
    if re.search(_LASTING, " ".join([*item.headings, item.text])):
        return True
    return not re.match(_ACTIVITY, item.text) and not re.search(_PASSING, item.text)
