"""How proposals, and what became of them, are shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from agnostic_ai.cli._console import error
from agnostic_ai.cli.memory._shared import brief
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.upkeep.review import ReviewOutcome
from agnostic_ai.memory.wording import expiry_mark

REVIEW = "agnostic-ai memory review"


def heading(proposal: Proposal) -> str:
    place = "/".join(filter(None, (proposal.role, proposal.category))) or proposal.scope
    return brief(f"{proposal.action} {proposal.name} ({place})")


def print_proposals(proposals: Sequence[Proposal]) -> None:
    for proposal in proposals:
        print(f"{proposal.id}  {heading(proposal)}: {expiry_mark(proposal.expires)}{brief(proposal.text, 160)}")
        if proposal.action == "add" and proposal.description:
            print(f"{'':<10}described as: {brief(proposal.description, 160)}")
        if origin := ": ".join(filter(None, (proposal.source, proposal.reason))):
            print(f"{'':<10}{brief(origin, 300)}")
        if proposal.other_name:
            print(f"{'':<10}{brief(proposal.other_name)} says: {brief(proposal.other_text, 160)}")


def outcome_json(outcome: ReviewOutcome) -> dict[str, Any]:
    return outcome.proposal._asdict() | {"result": outcome.result or None, "error": outcome.error or None}


def print_outcomes(outcomes: Sequence[ReviewOutcome]) -> None:
    for proposal, result, problem in outcomes:
        if problem:
            error(f"{proposal.id}: {problem}")
        else:
            print(f"{proposal.id}  {result}")
