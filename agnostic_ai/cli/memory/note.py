"""Add a line to a role's notes, which hold 80 lines; the oldest move to its entries.

example:
  agnostic-ai memory note reviewer "Migrations need a rollback test"
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.spelling import count
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.entries.roles import OVERFLOW, add_notes
from agnostic_ai.memory.entries.store import NewEntry


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("role", help="such as `reviewer`")
    parser.add_argument("text", help="the note, or - to read it from standard input")
    _shared.add_secret_flag(parser)
    _shared.add_global_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = _shared.role_stores(args)
    path, added, earlier, moved = add_notes(stores, args.role, [NewEntry(_shared.text_to_save(args))])
    similar = []
    if added:
        similar = _shared.similar_entries(stores, added[0], earlier)
    label = stores.workspace.label(path)
    if args.json:
        others = [_shared.entry_json(stores, note) for note in similar]
        print_json("memory note", {"stored": bool(added), "path": label, "moved": moved, "similar": others})
        return 0
    if added:
        print(f"Noted in {label}")
    else:
        print(f"Already noted in {label}")
    if moved:
        print(f"Moved {count(moved, 'older note')} to the entries of {path.stem}/{OVERFLOW}, where search finds them")
    olds = [(note.date or "undated", note.text) for note in similar]
    _shared.print_clash("".join(added), olds, "If the old one no longer holds, delete its line.")
    return 0
