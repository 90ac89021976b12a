"""Record that facts still hold today.

example:
  agnostic-ai memory verify deploys --expires 3m
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.facts.revise import update_fact
from agnostic_ai.memory.facts.store import find_fact
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.upkeep.mentions import ProjectFiles


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="name", help="a fact, as `memory list` names it")
    _shared.add_expiry_flag(parser)
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    found = [find_fact(stores, name, args.scope) for name in args.names]
    facts = [update_fact(stores, fact, expires=args.expires) for fact in found]
    if args.json:
        print_json("memory verify", {"facts": [_shared.fact_json(stores, fact) for fact in facts]})
    tree = ProjectFiles(stores.workspace)
    for fact in facts:
        if not args.json:
            print(f"Checked {fact.mark}{fact.name} on {fact.checked}")
        if fact.is_expired:
            warn(f"{fact.name} is still expired; give --expires a new date, or never")
    for fact, _, path in tree.missing(facts):
        warn(f"{fact.name} names `{path}`, which does not exist")
    return 0
