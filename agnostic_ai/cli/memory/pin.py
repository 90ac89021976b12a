"""Make facts the last to be cut when the indexes do not fit a session's start.

example:
  agnostic-ai memory pin deploys
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.facts.revise import set_pin
from agnostic_ai.memory.facts.store import find_fact
from agnostic_ai.memory.stores import open_stores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="name", help="a fact, as `memory list` names it")
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    return set_pins(args, "pin", is_pinned=True)


def set_pins(args: argparse.Namespace, verb: str, *, is_pinned: bool) -> int:
    stores = open_stores()
    found = dict.fromkeys(find_fact(stores, name, args.scope) for name in args.names)
    facts = [set_pin(stores, fact, is_pinned) for fact in found]
    if args.json:
        print_json(f"memory {verb}", {"facts": [_shared.fact_json(stores, fact) for fact in facts]})
        return 0
    for fact in facts:
        print(f"{verb.capitalize()}ned the {fact.scope} fact {fact.mark}{fact.name}")
    return 0
