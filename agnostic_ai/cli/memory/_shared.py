"""Arguments and output that the commands for facts and entries have in common."""

from __future__ import annotations

import argparse
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.cli._console import warn
from agnostic_ai.cli._input import read_input
from agnostic_ai.formats.text import read_text
from agnostic_ai.memory.entries.store import Entry, read_entries
from agnostic_ai.memory.facts import index
from agnostic_ai.memory.facts.store import TYPES, Fact, read_facts
from agnostic_ai.memory.similar import most_similar
from agnostic_ai.memory.stores import Stores, home_stores, open_stores
from agnostic_ai.memory.upkeep.loads import cutting_loads
from agnostic_ai.memory.wording import days_in, excused, one_line, visible

_SCOPES = {
    "project": "the team's facts, in git",
    "personal": "yours, for this project",
    "global": "yours, for all projects",
}


def add_scope_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    for scope, meaning in _SCOPES.items():
        group.add_argument(f"--{scope}", dest="scope", action="store_const", const=scope, help=meaning)


def add_global_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--global", dest="is_global", action="store_true", help=_SCOPES["global"])


def role_stores(args: argparse.Namespace) -> Stores:
    if args.is_global:
        return home_stores()
    return open_stores()


def holder_of_entry(stores: Stores, name: str) -> Stores:
    """The stores that have the entry of this id. The project's comes first."""
    for holder in stores.with_roles.values():
        if any(entry.id == name.lower() for entry in read_entries(holder)):
            return holder
    return stores


def add_fact_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--description", help="one line for the index: when the fact matters")
    parser.add_argument("--type", type=str.lower, choices=TYPES, help="what the fact is about")
    add_expiry_flag(parser)


def add_expiry_flag(parser: argparse.ArgumentParser) -> None:
    meaning = "the last day on which it holds: YYYY-MM-DD, a span such as 30d, 6w, 3m or 1y, or never"
    parser.add_argument("--expires", type=_expiry, metavar="WHEN", help=meaning)


def _expiry(text: str) -> str:
    if text.lower() in ("never", "none", ""):
        return ""
    try:
        if (days := days_in(text)) is not None:
            return (date.today() + timedelta(days)).isoformat()
        return date.fromisoformat(text).isoformat()
    except (OverflowError, ValueError):
        raise bad_input(f"`{text}` is no date", "write YYYY-MM-DD, a span such as 30d, or never") from None


def text_of(argument: str) -> str:
    if argument == "-":
        return read_text(read_input(), "standard input")
    return argument


def add_secret_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--allow-secret", action="store_true", help="overrule a false alarm about a secret in the text")


def text_to_save(args: argparse.Namespace) -> str:
    text = text_of(args.text)
    if args.allow_secret:
        return excused(text)
    return text


def chosen_scopes(stores: Stores, args: argparse.Namespace) -> list[str]:
    return stores.chosen_scopes(args.scope)


def fact_json(stores: Stores, fact: Fact) -> dict[str, Any]:
    return {
        "name": fact.name,
        "scope": fact.scope,
        "path": stores.workspace.label(fact.path),
        "description": fact.description,
        "type": fact.type,
        "checked": fact.checked or None,
        "expires": fact.expires or None,
        "expired": fact.is_expired,
        "pinned": fact.is_pinned,
        "text": fact.body,
    }


def entry_json(stores: Stores, entry: Entry) -> dict[str, Any]:
    return entry._asdict() | {"path": stores.workspace.label(entry.path), "superseded_by": entry.superseded_by or None}


def brief(text: str, limit: int = 200) -> str:
    """Stored text on one line, with nothing in it that a terminal would obey."""
    return one_line(visible(text), limit)


def similar_facts(stores: Stores, fact: Fact) -> list[Fact]:
    others = [other for other in read_facts(stores) if other.path != fact.path]
    return [others[place] for place in most_similar(stores, fact.body, [other.body for other in others])]


def similar_entries(stores: Stores, text: str, others: Sequence[Entry]) -> list[Entry]:
    live = [entry for entry in others if not entry.superseded_by]
    return [live[place] for place in most_similar(stores, text, [entry.text for entry in live])]


def print_clash(text: str, olds: Sequence[tuple[str, str]], remedy: str) -> None:
    """`olds` are names and texts."""
    if olds:
        print(f"Possible duplicate or contradiction:\n  new: {brief(text)}")
        for name, old in olds:
            print(f"  old: {brief(old)}  ({name})")
        print(f"Both are kept. {remedy}")


def print_fact_clash(fact: Fact, similar: Sequence[Fact]) -> None:
    olds = [(_shortest_name(other), other.mark + other.body) for other in similar]
    which = olds[0][0] if len(olds) == 1 else "NAME"
    print_clash(fact.body, olds, f"If the old one no longer holds: agnostic-ai memory forget {which}")


def _shortest_name(fact: Fact) -> str:
    """A bare name finds the project's fact first, so any other needs its scope."""
    if fact.scope == "project":
        return fact.name
    return fact.key


def warn_if_over_budget(stores: Stores, scope: str) -> None:
    try:
        excess = index.over_budget(index.read_index(stores, scope))
    except InputError:
        return
    if excess:
        warn(f"the {scope} index has {excess}; run `agnostic-ai memory consolidate`")
    elif loads := cutting_loads(stores):
        warn(f"{loads[0].excess}; run `agnostic-ai memory health`")
