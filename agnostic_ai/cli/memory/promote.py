"""Add a one-line pointer to a vault page to the index that every session loads.

example:
  agnostic-ai memory promote billing --description "read before changing invoices"
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.cli.memory._shared import add_scope_flags
from agnostic_ai.memory.facts.index import INDEX
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.vault.folder import open_vault
from agnostic_ai.memory.vault.moves import promote
from agnostic_ai.memory.vault.pages import Wiki


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("page", help="its path, file name, title or alias")
    parser.add_argument("--description", default="", metavar="D", help="when to read it; by default its summary")
    add_scope_flags(parser)
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    stores = open_stores()
    vault = open_vault(stores)
    page = Wiki(vault).find(args.page)
    scope = args.scope or vault.scope
    line = promote(stores, vault, page, scope, args.description)
    index = stores.workspace.label(stores.folder_of(scope) / INDEX)
    if args.json:
        print_json("memory promote", {"page": vault.label(page.name), "scope": scope, "index": index, "pointer": line})
    else:
        print(f"{index} now has:\n{line}")
    return 0
