"""Replace a long-term entry, or retire it. Its line stays in the file, and search no longer shows it.

example:
  agnostic-ai memory supersede 1f0c9a2e "The queue drops jobs over 1 MB"
  agnostic-ai memory supersede 1f0c9a2e --reason "the queue is gone"
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.memory import _shared
from agnostic_ai.cli.memory.store import store_and_report
from agnostic_ai.memory.entries.store import NewEntry, find_live_entry, retire_entry


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", help="as `memory store` and `memory list --role` print it")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("text", nargs="?", help="what holds now; without it the entry is only retired")
    either.add_argument("--reason", default="", help="why it is retired")
    _shared.add_secret_flag(parser)
    _shared.add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = _shared.holder_of_entry(_shared.role_stores(args), args.id)
    old = find_live_entry(stores, args.id)
    if args.text is not None:
        draft = NewEntry(_shared.text_to_save(args), tags=old.tags, supersedes=old.id)
        store_and_report(stores, old.role, old.category, draft, "memory supersede" if args.json else "")
        return 0
    retire_entry(stores, old, args.reason)
    if args.json:
        print_json("memory supersede", {"stored": False, "entry": None, "supersedes": old.id, "similar": []})
    else:
        print(f"Retired {old.id}: {_shared.brief(old.text)}")
    return 0
