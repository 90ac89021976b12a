"""Build the contents page, index.md. Your own text around the list stays.

example:
  agnostic-ai vault index
"""

from __future__ import annotations

import argparse

from agnostic_ai.base.spelling import count
from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.vault.folder import CONTENTS, open_vault
from agnostic_ai.memory.vault.upkeep import write_contents


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if the page is out of date")
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    vault = open_vault(open_stores())
    pages, changed = write_contents(vault, dry_run=args.check)
    is_stale = args.check and changed
    if args.json:
        print_json("vault index", {"path": vault.label(CONTENTS), "pages": pages, "changed": changed})
    elif is_stale:
        print(f"{vault.label(CONTENTS)} is out of date; run `agnostic-ai vault index`.")
    else:
        print(f"{vault.label(CONTENTS)} {'now' if changed else 'already'} lists {count(pages, 'page')}.")
    return int(is_stale)
