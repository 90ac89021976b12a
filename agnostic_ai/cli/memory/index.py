"""Rebuild the index from the facts, also after a merge conflict.

example:
  agnostic-ai memory index
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.facts.revise import rebuild_index
from agnostic_ai.memory.stores import open_stores


def configure(parser: argparse.ArgumentParser) -> None:
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    changes = {scope: rebuild_index(stores, scope) for scope in _shared.chosen_scopes(stores, args)}
    if args.json:
        print_json("memory index", {"changes": changes})
    else:
        lines = [f"{scope}: {_shared.brief(change)}" for scope, each in changes.items() for change in each]
        print("\n".join(lines) or "The index is up to date.")
    return 0
