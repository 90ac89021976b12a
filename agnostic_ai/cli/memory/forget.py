"""Remove facts. `memory restore` brings one back.

example:
  agnostic-ai memory forget deploys
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.facts.store import find_fact, remove_fact
from agnostic_ai.memory.stores import open_stores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="name", help="a fact, as `memory list` names it")
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    facts = dict.fromkeys(find_fact(stores, name, args.scope) for name in args.names)
    copies = [(fact, stores.workspace.label(remove_fact(stores, fact))) for fact in facts]
    if args.json:
        print_json("memory forget", {"facts": [_shared.fact_json(stores, f) | {"backup": copy} for f, copy in copies]})
        return 0
    for fact, copy in copies:
        print(f"Forgot the {fact.scope} fact {fact.name}; a copy is in {copy}")
    print(f"To undo that: agnostic-ai memory restore {copies[-1][0].key}")
    return 0
