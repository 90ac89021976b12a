"""List the facts, or a role's notes and entries.

example:
  agnostic-ai memory list --personal
  agnostic-ai memory list --role reviewer
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.spelling import count
from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.entries.roles import OVERFLOW, read_notes, role_paths
from agnostic_ai.memory.entries.store import Entry, entry_paths, read_entries
from agnostic_ai.memory.facts.store import TYPES, Fact, read_facts
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.wording import same_name


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--type", type=str.lower, choices=TYPES, help="only facts of this type")
    parser.add_argument("--role", default="", help="this role's notes and entries, in place of facts")
    parser.add_argument("--category", default="", help="entries of this category, in place of facts")
    parser.add_argument("--all", action="store_true", help="superseded entries too")
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    if args.role or args.category:
        return _list_entries(stores, args)
    facts = [fact for fact in read_facts(stores, args.scope) if args.type in (None, fact.type)]
    roles: set[str] = set()
    for holder in stores.with_roles.values():
        roles |= {path.parent.name for path in entry_paths(holder)} | {path.stem for path in role_paths(holder)}
    for fact in facts:
        if fact.problem:
            warn(str(fact.problem))
    if args.json:
        print_json(
            "memory list", {"facts": [_shared.fact_json(stores, fact) for fact in facts], "roles": sorted(roles)}
        )
    else:
        _print_facts(facts)
        if roles and not args.scope and not args.type:
            print(f"{count(len(roles), 'role')} (see --role): {', '.join(sorted(roles))}")
    return 0


def _print_facts(facts: list[Fact]) -> None:
    width = max((len(fact.name) for fact in facts), default=0)
    for fact in facts:
        pin = "[pinned] " if fact.is_pinned else ""
        print(f"{fact.scope:<10}{fact.name:<{width + 2}}{pin}{fact.mark}{_shared.brief(fact.hook)}")
    if not facts:
        print("No facts. Save one with `agnostic-ai memory add TEXT`.")


def _list_entries(stores: Stores, args: argparse.Namespace) -> int:
    entries: list[Entry] = []
    notes: list[Entry] = []
    for scope, holder in stores.with_roles.items():
        if args.scope in (None, scope):
            entries += read_entries(holder, args.role, args.category)
            notes += _notes(holder, args.role, args.category)
    if not args.all:
        entries = [entry for entry in entries if not entry.superseded_by]
    if args.json:
        rows = {"notes": notes, "entries": entries}
        print_json("memory list", {key: [_shared.entry_json(stores, e) for e in each] for key, each in rows.items()})
        return 0
    for entry in entries:
        mark = f"[SUPERSEDED by {entry.superseded_by}] " if entry.superseded_by else ""
        print(f"{entry.id}  {entry.date:<10}  {entry.role}/{entry.category}  {mark}{_shown(stores, entry)}")
    for note in notes:
        print(f"{'note':<8}  {note.date:<10}  {note.role}  {_shown(stores, note)}")
    if not entries and not notes:
        print("No notes or entries there.")
    return 0


def _notes(stores: Stores, role: str, category: str) -> list[Entry]:
    if not same_name(category, OVERFLOW):
        return []
    return [note for path in role_paths(stores) if same_name(role, path.stem) for note in read_notes(stores, path)]


def _shown(stores: Stores, entry: Entry) -> str:
    if entry.path.is_relative_to(stores.global_facts):
        return f"[global] {_shared.brief(entry.text)}"
    return _shared.brief(entry.text)
