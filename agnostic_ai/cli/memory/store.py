"""Store a long-term entry, to be found by search.

example:
  agnostic-ai memory store backend gotchas "The queue drops jobs over 256 kB" --tags queue
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.entries.store import NewEntry, find_live_entry, read_entries, store_entries
from agnostic_ai.memory.stores import Stores
from agnostic_ai.memory.wording import same_name


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("role", help="such as `reviewer`")
    parser.add_argument("category", help="such as `gotchas`")
    parser.add_argument("text", help="the entry, or - to read it from standard input")
    parser.add_argument("--tags", default="", help="separated by commas")
    parser.add_argument("--supersede", "--supersedes", default="", metavar="ID", help="the entry that this replaces")
    _shared.add_secret_flag(parser)
    _shared.add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = _shared.role_stores(args)
    supersedes = ""
    if args.supersede:
        old = find_live_entry(stores, args.supersede)
        if not (same_name(args.role, old.role) and same_name(args.category, old.category)):
            remedy = f"run `agnostic-ai memory supersede {old.id} TEXT`"
            raise bad_input(f"{old.id} is in {old.role}/{old.category}", remedy)
        supersedes = old.id
    tags = list(filter(None, map(str.strip, args.tags.split(","))))
    draft = NewEntry(_shared.text_to_save(args), tags=tags, supersedes=supersedes)
    store_and_report(stores, args.role, args.category, draft, "memory store" if args.json else "")
    return 0


def store_and_report(stores: Stores, role: str, category: str, draft: NewEntry, json_command: str) -> None:
    [(entry, is_new)] = store_entries(stores, role, category, [draft])
    similar = []
    if is_new:
        others = [other for other in read_entries(stores, role) if other.id != entry.id]
        similar = _shared.similar_entries(stores, entry.text, others)
    if json_command:
        fields = {"stored": is_new, "entry": _shared.entry_json(stores, entry), "supersedes": draft.supersedes or None}
        print_json(json_command, fields | {"similar": [_shared.entry_json(stores, other) for other in similar]})
        return
    verb = "Stored" if is_new else "Already stored as"
    message = f"{verb} {entry.id} in {entry.role}/{entry.category}"
    if draft.supersedes:
        message += f"; it supersedes {draft.supersedes}"
    print(message)
    olds = [(other.id, other.text) for other in similar]
    which = olds[0][0] if len(olds) == 1 else "ID"
    _shared.print_clash(entry.text, olds, f"If the old one no longer holds: agnostic-ai memory supersede {which}")
