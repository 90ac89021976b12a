"""When each fact was last known to hold."""

from __future__ import annotations

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from agnostic_ai.base.git import Git
from agnostic_ai.memory.facts.store import Fact
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import is_date


def last_confirmed(stores: Stores, facts: Sequence[Fact]) -> dict[Path, str]:
    """Its `checked` date or, without one, the day on which it was written: by git, since a clone has new files."""
    undated = [fact for fact in facts if not is_date(fact.checked)]
    committed = {}
    if any(fact.scope == "project" for fact in undated):
        committed = _commit_dates(stores)
    written = {
        fact.path: committed.get(fact.path) or date.fromtimestamp(fact.path.stat().st_mtime).isoformat()
        for fact in undated
    }
    return {fact.path: written.get(fact.path, fact.checked) for fact in facts}


def oldest_first(stores: Stores, facts: Sequence[Fact]) -> list[Fact]:
    dates = last_confirmed(stores, facts)
    return sorted(facts, key=lambda fact: dates[fact.path])


def _commit_dates(stores: Stores) -> dict[Path, str]:
    options = ("--no-renames", "--relative", "--name-only", "--format=/%as", "-z")
    log = Git(stores.facts).run("log", *options, "--", ":(glob)*.md")
    dates: dict[Path, str] = {}
    day = ""
    for word in os.fsdecode(log).split("\0"):
        if word.startswith("/"):
            day = word[1:]
        elif word:
            dates.setdefault(stores.facts / word.lstrip("\n"), day)
    return dates
