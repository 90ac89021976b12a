"""Move a fact into the vault, where search still finds it. For a promoted page, remove its pointer.

example:
  agnostic-ai memory demote release-steps --to wiki/how-tos
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.errors import InputError, bad_input
from agnostic_ai.cli._console import add_json_flag, print_json, warn
from agnostic_ai.cli.memory._shared import add_scope_flags
from agnostic_ai.memory.facts.store import find_fact
from agnostic_ai.memory.stores import Stores, open_stores
from agnostic_ai.memory.vault.folder import Vault, open_vault
from agnostic_ai.memory.vault.moves import demote, destination, unpromote
from agnostic_ai.memory.vault.pages import Wiki


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", help="a fact, or a promoted page")
    parser.add_argument("--to", default="", metavar="PLACE", help="a folder of the vault, or a page to add it to")
    parser.add_argument("--share", action="store_true", help="let a personal fact enter a vault that git tracks")
    add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    vault = open_vault(stores)
    try:
        fact = find_fact(stores, args.name, args.scope)
    except InputError:
        if not (page := _unpromoted(stores, vault, args)):
            raise
        return _report(args, None, page, f"The index no longer points to {page}.")
    if fact.scope != "project" and vault.is_shared and not args.share:
        raise bad_input(
            f"`{fact.name}` is yours alone, and the vault is in the repository", "add --share to publish it"
        )
    name = destination(Wiki(vault), fact, args.to)
    is_shared = fact.scope == "project" and stores.boundary.is_tracked(fact.path)
    demote(stores, vault, fact, name)
    if is_shared and not vault.is_shared:
        remedy = f"`agnostic-ai memory restore {fact.name}` gives it back to them"
        warn(f"the vault is not in the repository, so your team loses `{fact.name}`; {remedy}")
    return _report(args, fact.name, vault.label(name), f"Moved {fact.name} to {vault.label(name)}.")


def _unpromoted(stores: Stores, vault: Vault, args: argparse.Namespace) -> str:
    try:
        page = Wiki(vault).find(args.name)
    except InputError:
        return ""
    if not unpromote(stores, vault, page, args.scope):
        return ""
    return vault.label(page.name)


def _report(args: argparse.Namespace, fact: str | None, page: str, message: str) -> int:
    if args.json:
        print_json("memory demote", {"fact": fact, "page": page})
    else:
        print(message)
    return 0
