"""Change a fact's text, description, type or expiry.

example:
  agnostic-ai memory update deploys "Deploys go through main since March"
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import bad_input
from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli.memory import _shared
from agnostic_ai.memory.facts.revise import update_fact
from agnostic_ai.memory.facts.store import find_fact
from agnostic_ai.memory.stores import open_stores


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="the fact's name")
    # With `nargs="?"`, argparse would refuse a text that follows a flag.
    text = parser.add_argument("text", metavar="[text]", help="its new text, or - to read it from standard input")
    text.required = False
    parser.add_argument("--text", default=argparse.SUPPRESS, help="the same, as a flag")
    _shared.add_fact_flags(parser)
    _shared.add_scope_flags(parser)
    _shared.add_secret_flag(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if (args.text, args.description, args.type, args.expires) == (None,) * 4:
        raise bad_input("nothing to change", "give a new text, --description, --type or --expires")
    stores = open_stores()
    old = find_fact(stores, args.name, args.scope)
    text = args.text and _shared.text_to_save(args)
    fact = update_fact(stores, old, text=text, description=args.description, type=args.type, expires=args.expires)
    if args.json:
        print_json("memory update", {"fact": _shared.fact_json(stores, fact)})
    else:
        print(f"Updated {fact.mark}{fact.name}")
    if fact.body != old.body and fact.summary == old.summary and fact.has_own_description:
        warn(f'the index still says "{_shared.brief(fact.summary)}"; change that with --description')
    return 0
