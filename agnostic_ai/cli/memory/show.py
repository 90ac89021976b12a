"""Print a fact.

example:
  agnostic-ai memory show deploys
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.facts.recalls import record_recalls
from agnostic_ai.memory.facts.store import find_fact
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.wording import visible


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="the fact's name or file name")
    _shared.add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    fact = find_fact(stores, args.name, args.scope)
    record_recalls(stores, [fact.path])
    if fact.problem:
        warn(str(fact.problem))
    if args.json:
        print_json("memory show", {"fact": _shared.fact_json(stores, fact)})
        return 0
    details = [fact.type, fact.checked and f"checked {fact.checked}", fact.expires and f"until {fact.expires}"]
    if fact.is_pinned:
        details.append("pinned")
    heading = f"{fact.mark}{stores.workspace.label(fact.path)}"
    if known := ", ".join(filter(None, details)):
        heading += f" ({known})"
    print(visible(heading))
    if fact.has_own_description:
        print(visible(fact.description))
    print(f"\n{visible(fact.body)}")
    return 0
