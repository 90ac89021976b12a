"""Turns lint's findings, old facts and the daily notes into proposals. It changes no memory."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agnostic_ai.base.errors import InputError
from agnostic_ai.memory.cutting import rank_of
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.store import Fact
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep import inbox
from agnostic_ai.memory.upkeep.daily import daily_proposals
from agnostic_ai.memory.upkeep.health import fact_uses
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.upkeep.lint import MemoryFinding, lint
from agnostic_ai.memory.upkeep.repeats import Repeat
from agnostic_ai.memory.wording import cleaned

SOURCE = "consolidate"
NOTES_A_RUN = 20
REMINDERS_A_CODE = 3
_INDEX_FAULTS = ("dead-line", "moved-page", "missing-line", "duplicate-line")


def consolidate(stores: Stores, dry_run: bool = False) -> list[Proposal]:
    """The new proposals. Earlier repairs that are no longer needed leave the queue."""
    findings = lint(stores)
    repairs = [*_index_repairs(findings), *_other_repairs(stores, findings)]
    doomed = {(repair.scope, repair.name) for repair in repairs if repair.action == "forget"}
    for use in fact_uses(stores):
        if use.is_stale and (use.fact.scope, use.fact.name) not in doomed:
            repairs.append(_about(use.fact, "verify", f"last checked on {use.confirmed}; does it still hold?"))
    repairs = [repair._replace(source=SOURCE) for repair in _storable(repairs)]
    notes = inbox.unseen(stores, daily_proposals(stores))[:NOTES_A_RUN]
    proposals = repairs + [note._replace(source=SOURCE) for note in notes]
    if dry_run:
        return inbox.unseen(stores, proposals)
    needed = {repair.id for repair in repairs}
    earlier = [old for old in inbox.waiting(stores) if old.source == SOURCE and old.action not in inbox.NEW_TEXT]
    inbox.withdraw(stores, [old for old in earlier if old.id not in needed])
    return inbox.propose_all(stores, proposals)


def _storable(proposals: list[Proposal]) -> Iterator[Proposal]:
    for proposal in proposals:
        try:
            text, reason, other = map(cleaned, (proposal.text, proposal.reason, proposal.other_text))
            yield inbox.checked(proposal._replace(text=text, reason=reason, other_text=other))
        except InputError:
            continue  # A person must look at a fact that is empty or oversized.


def _is_index_fault(finding: MemoryFinding) -> bool:
    return finding.code in _INDEX_FAULTS or (finding.code == "conflict" and finding.problem.file.endswith(index.INDEX))


def _index_repairs(findings: list[MemoryFinding]) -> Iterator[Proposal]:
    faults = list(filter(_is_index_fault, findings))
    for scope in dict.fromkeys(finding.scope for finding in faults):
        lines = (f"{Path(f.problem.file).name}: {f.problem.message}" for f in faults if f.scope == scope)
        yield Proposal("\n".join(lines), reason="the index does not match the facts", action="index", scope=scope)


def _other_repairs(stores: Stores, findings: list[MemoryFinding]) -> Iterator[Proposal]:
    """A vault may have hundreds of broken links, whose reminders would bury the rest of the queue."""
    reminders: dict[tuple[str, str], list[Proposal]] = defaultdict(list)
    for finding in findings:
        for proposal in _repairs(stores, finding):
            if proposal.action == "remind":
                reminders[finding.code, finding.scope].append(proposal)
            else:
                yield proposal
    for (code, scope), group in reminders.items():
        if len(group) <= REMINDERS_A_CODE:
            yield from group
        else:
            reason = f"there are {len(group)}; `agnostic-ai memory lint` lists them"
            yield Proposal(f"Many findings have the code `{code}`", reason=reason, action="remind", scope=scope)


def _repairs(stores: Stores, finding: MemoryFinding) -> Iterator[Proposal]:
    code, problem, scope, subject, repeat = finding
    text = f"{problem.file}: {problem.message}"
    if _is_index_fault(finding):
        return
    if repeat:
        yield _about_repeat(repeat, problem.message, scope)
    elif isinstance(subject, Fact) and code == "expired" and not subject.is_pinned:
        yield _about(subject, "forget", problem.message)
    elif isinstance(subject, Fact) and code == "missing-file":  # The file may be in another repository.
        yield _about(subject, "keep", f"{problem.message} here; edit the fact, or accept that it is right as it is")
    elif isinstance(subject, Path) and code in ("secret", "invisible"):
        yield Proposal(text, reason="take it out of the file", action="clean", scope=scope, name=problem.file)
    elif isinstance(subject, Path) and code == "long-notes":
        reason = "move the oldest notes to the entries"
        yield Proposal(text, reason=reason, action="trim", scope=scope, role=subject.stem)
    elif code == "over-budget" and scope == "project" and (demotions := list(_demotions(stores))):
        yield from demotions
    else:
        yield Proposal(text, reason=problem.remedy, action="remind", scope=scope)


def _about_repeat(repeat: Repeat[Any], reason: str, scope: str) -> Proposal:
    """Likeness alone is no reason to delete: two texts of one shape may be about different things."""
    if isinstance(repeat.subject, Fact):
        proposal = _about(repeat.subject, "forget", reason)
        proposal = proposal._replace(other_name=repeat.other.key, other_text=repeat.other.body)
    else:
        entry = repeat.subject
        proposal = Proposal(entry.text, reason=reason, action="retire", scope=scope, name=entry.id)
        proposal = proposal._replace(other_name=repeat.other.id, other_text=repeat.other.text)
    if repeat.can_go:
        return proposal
    return proposal._replace(action="compare", reason=f"{reason}; accept to keep both, or edit this one")


def _demotions(stores: Stores) -> Iterator[Proposal]:
    """Facts in the order of cutting, the least recalled and longest unchecked first, until the index fits."""
    lines = index.read_index(stores, "project")
    places = {pointer.target: pointer.line for pointer in index.pointers(lines)}
    uses = [use for use in fact_uses(stores) if use.fact.scope == "project" and use.fact.path.name in places]
    uses.sort(key=lambda use: (-rank_of(use.fact), use.recalls.times, use.confirmed, places[use.fact.path.name]))
    gone: set[int] = set()
    for fact, _, recalls in uses:
        if fact.is_pinned:
            return
        if not index.over_budget([line for number, line in enumerate(lines, 1) if number not in gone]):
            return
        gone.add(places[fact.path.name])
        if not fact.is_expired:  # An expired fact is proposed for forgetting instead.
            yield _about(fact, "demote", f"the index is over budget, and this fact was recalled {recalls.times} times")


def _about(fact: Fact, action: str, reason: str) -> Proposal:
    text = fact.body or fact.description
    return Proposal(text, reason=reason, action=action, scope=fact.scope, name=fact.name, expires=fact.expires)
