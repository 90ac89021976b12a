"""`memory import`: what another tool remembers, as proposals."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from agnostic_ai.base.errors import InputError, Problem
from agnostic_ai.memory.entries.roles import read_notes, role_paths
from agnostic_ai.memory.entries.store import read_entries
from agnostic_ai.memory.sources import load_source
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.upkeep import inbox
from agnostic_ai.memory.upkeep.inbox import Proposal
from agnostic_ai.memory.wording import normal


class Intake(NamedTuple):
    source: str
    places: list[Path]  # These were looked in, whether or not they exist.
    found: list[Proposal]
    refused: list[Problem]


def read_source(stores: Stores, name: str, place: Path | None = None, scope: str | None = None) -> Intake:
    source, around = load_source(name, stores.workspace)
    if place:
        places = [place]
    else:
        ours = {os.path.realpath(folder) for folder in stores.scopes.values()}
        places = [each for each in dict.fromkeys(source.places(around)) if os.path.realpath(each) not in ours]
    found, refused = [], []
    for each in filter(os.path.exists, places):
        for proposal in source.read(around, each):
            chosen = proposal.scope
            if scope and proposal.action == "add":
                chosen = scope
            try:
                found.append(inbox.checked(proposal._replace(source=f"import {name}", scope=chosen)))
            except InputError as error:
                refused.append(error.problems[0]._replace(file=proposal.reason, remedy="it is left out"))
    return Intake(name, places, found, refused)


def new_proposals(stores: Stores, found: list[Proposal]) -> list[Proposal]:
    """A superseded entry counts as known, so that a second import does not bring it back."""
    if any(proposal.role for proposal in found):
        notes = [note for path in role_paths(stores) for note in read_notes(stores, path)]
        known = {(entry.role.lower(), normal(entry.text)) for entry in (*read_entries(stores), *notes)}
        found = [proposal for proposal in found if (proposal.role, normal(proposal.text)) not in known]
    return inbox.unseen(stores, found)
