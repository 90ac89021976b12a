"""Print the vault's folder.

example:
  cd "$(agnostic-ai vault path)"
"""

from __future__ import annotations

import argparse

from agnostic_ai.cli._console import add_json_flag, print_json
from agnostic_ai.memory.stores import open_stores
from agnostic_ai.memory.vault.folder import open_vault


def configure(parser: argparse.ArgumentParser) -> None:
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    vault = open_vault(open_stores())
    if args.json:
        print_json("vault path", {"path": str(vault.folder), "shared": vault.is_shared})
    else:
        print(vault.folder)
    return 0
